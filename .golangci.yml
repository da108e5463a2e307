version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocognit, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      locale: UK
      ignore-rules: [color, center, colors]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Imports point one way: cmd → sshapp → command → tui → lobby → live → games, and lobby → persist.
    depguard:
      rules:
        games:
          files: ["**/games/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/arcade/arcade/games]
        persist:
          files: ["**/persist/**"]
          list-mode: strict
          allow: [$gostd, go.etcd.io/bbolt]
        live:
          files: ["**/sshapp/internal/live/**"]
          list-mode: strict
          allow: [$gostd, github.com/arcade/arcade/games$]
        lobby:
          files: ["**/sshapp/internal/lobby/**"]
          deny:
            - { pkg: charm.land, desc: the lobby has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/term, desc: the lobby has no terminal in it }
        internal:
          files: ["**/sshapp/internal/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/games/, desc: nothing here may know a game by name }
            - { pkg: charm.land/ssh, desc: SSH ends in package sshapp }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
