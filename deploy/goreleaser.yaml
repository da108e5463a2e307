# From the repository's root: goreleaser release --snapshot --clean -f deploy/goreleaser.yaml
version: 2
project_name: arcade

builds:
  - main: ./cmd/arcade
    env: [CGO_ENABLED=0]
    goos: [linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - files: [README.md, LICENSE, docs/*, deploy/arcade.service, deploy/arcade.env]

nfpms:
  - formats: [deb]
    description: Terminal games over SSH, with high scores by public key
    homepage: https://github.com/arcade/arcade
    maintainer: The arcade authors
    license: MIT
    section: games
    dependencies: [passwd, procps]
    contents:
      - { src: deploy/arcade.service, dst: /lib/systemd/system/arcade.service }
      - { src: deploy/arcade.env, dst: /etc/arcade/arcade.env, type: "config|noreplace" }
      - { src: LICENSE, dst: /usr/share/doc/arcade/copyright }
    scripts:
      postinstall: deploy/postinstall.sh
      preremove: deploy/preremove.sh
