version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocognit, gocritic, lll, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 140
    misspell:
      locale: UK
      ignore-rules: [color, center, colors, dialogs]
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # Imports point down: front ends, the back end, what lies beneath, then games and persist.
    depguard:
      rules:
        games:
          files: ["**/games/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/arcade/arcade/games]
        persist:
          files: ["**/persist/**", "!$test"]
          list-mode: strict
          allow: [$gostd, go.etcd.io/bbolt, github.com/arcade/arcade/games, github.com/arcade/arcade/persist/date]
        backend:
          files: ["**/internal/backend/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/front, desc: the back end has no terminal in it }
            - { pkg: charm.land, desc: the back end has no terminal in it }
        terminal:
          files: ["**/internal/backend/**", "!**/backend/names/**", "!$test"] # the rule for names counts a terminal's columns
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/base/term, desc: the back end has no terminal in it }
        live:
          files: ["**/internal/live/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/front, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/backend, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/base/term, desc: a running game knows no terminal }
            - { pkg: github.com/arcade/arcade/persist$, desc: a running game knows no store }
        base:
          files: ["**/internal/base/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/front, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/backend, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/live, desc: that lies above }
        playerless:
          files: ["**/front/transport/**", "**/front/ui/widget/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/backend, desc: this knows no player }
        screens: # only the model, in package ui itself, knows the families of screens
          files: ["**/front/ui/*/**"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/front/ui/lobby, desc: ask the model for that screen by a message }
            - { pkg: github.com/arcade/arcade/sshapp/internal/front/ui/play$, desc: ask the model for that screen by a message }
            - { pkg: github.com/arcade/arcade/sshapp/internal/front/ui/rankings, desc: ask the model for that screen by a message }
            - { pkg: github.com/arcade/arcade/sshapp/internal/front/ui/settings, desc: ask the model for that screen by a message }
            - { pkg: github.com/arcade/arcade/sshapp/internal/front/ui/together, desc: ask the model for that screen by a message }
        internal:
          files: ["**/sshapp/internal/**", "!$test", "!**/backendtest/**"]
          deny:
            - { pkg: github.com/arcade/arcade/games/, desc: nothing here may know a game by name }
        ssh:
          files: ["**/sshapp/**", "!**/front/transport/**"]
          deny:
            - { pkg: charm.land/ssh, desc: SSH ends in package transport }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
