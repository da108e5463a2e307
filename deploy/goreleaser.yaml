# deploy/build.sh runs this.
version: 2
project_name: arcade

snapshot:
  version_template: '{{ envOrDefault "BUILD_VERSION" "unknown" }}'

before:
  hooks: ["deploy/generate.sh {{ .Version }}"]

builds:
  - main: ./cmd/arcade
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/arcade/arcade/sshapp/internal/base/version.packaged={{ .Version }}"]

archives:
  - files: [README.md, LICENSE, docs/*, deploy/arcade.service, deploy/arcade.env]

nfpms:
  - formats: [deb]
    description: |-
      terminal games over SSH, with high scores by public key
      People reach the arcade with any SSH client, and need no account. It is one
      binary and one data folder, and makes its own daily backups.
    homepage: https://github.com/arcade/arcade
    maintainer: Arcade maintainers <maintainers@users.noreply.arcade.example>
    section: games
    dependencies: [ca-certificates, passwd, procps]
    contents:
      - { src: deploy/arcade.service, dst: /usr/lib/systemd/system/arcade.service, file_info: { mode: 0644 } }
      # Only a sample: dpkg would stop to ask about a configuration file that both sides have changed.
      - { src: deploy/arcade.env, dst: /usr/share/arcade/arcade.env, file_info: { mode: 0644 } }
      - { dst: /etc/arcade, type: dir, file_info: { mode: 0755 } }
      - { src: deploy/generated/, dst: /usr/share, type: tree }
    deb:
      lintian_overrides:
        - statically-linked-binary # Go, without cgo
        - package-section-games-but-contains-no-game # a service, so not in /usr/games
    scripts:
      postinstall: deploy/postinstall.sh
      preremove: deploy/preremove.sh
      postremove: deploy/postremove.sh
