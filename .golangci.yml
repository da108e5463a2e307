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
          allow: [$gostd, go.etcd.io/bbolt]
        back-end:
          files: ["**/internal/backend/**", "**/internal/accounts/**", "**/internal/runs/**", "**/internal/scores/**", "**/internal/moderation/**", "**/internal/news/**", "**/internal/season/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/transport, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/tui, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/command, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/api, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/metrics, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/web, desc: the back end has no terminal in it }
            - { pkg: charm.land, desc: the back end has no terminal in it }
            - { pkg: github.com/arcade/arcade/sshapp/internal/term, desc: the back end has no terminal in it }
        beneath:
          files: ["**/internal/live/**", "**/internal/writequeue/**", "**/internal/datadir/**", "**/internal/term/**", "**/internal/catalogue/**", "**/internal/names/**", "**/internal/keyfile/**", "**/internal/audit/**", "**/internal/timing/**", "**/internal/limit/**", "**/internal/clock/**", "**/internal/random/**", "**/internal/panics/**", "**/internal/words/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/transport, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/tui, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/command, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/api, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/metrics, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/web, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/backend, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/accounts, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/runs, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/scores, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/moderation, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/news, desc: that lies above }
            - { pkg: github.com/arcade/arcade/sshapp/internal/season, desc: that lies above }
        live:
          files: ["**/internal/live/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/persist, desc: a running game knows no store and no terminal }
            - { pkg: github.com/arcade/arcade/sshapp/internal/term, desc: a running game knows no store and no terminal }
        transport:
          files: ["**/internal/transport/**", "**/internal/tui/widget/**", "!$test"]
          deny:
            - { pkg: github.com/arcade/arcade/sshapp/internal/backend, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/accounts, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/runs, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/scores, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/moderation, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/news, desc: this knows no player }
            - { pkg: github.com/arcade/arcade/sshapp/internal/season, desc: this knows no player }
        internal:
          files: ["**/sshapp/internal/**", "!$test", "!**/backendtest/**"]
          deny:
            - { pkg: github.com/arcade/arcade/games/, desc: nothing here may know a game by name }
        ssh:
          files: ["**/sshapp/**", "!**/internal/transport/**"]
          deny:
            - { pkg: charm.land/ssh, desc: SSH ends in package transport }
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
