#!/bin/sh
# Makes what the package puts under /usr/share. GoReleaser runs it with the version.
set -eu
umask 022
share=deploy/generated
doc=$share/doc/arcade
rm -rf "$share"
mkdir -p "$doc/docs" "$share/man/man1" "$share/bash-completion/completions" "$share/zsh/vendor-completions" "$share/fish/vendor_completions.d"

arcade() { go run ./cmd/arcade "$@"; }
version=$1
[ "${version%+*}" = "$(cat sshapp/internal/base/version/VERSION)" ] || { echo "run deploy/build.sh, which knows the version" >&2; exit 1; }
arcade man > "$share/man/man1/arcade.1"
arcade completion bash > "$share/bash-completion/completions/arcade"
arcade completion zsh > "$share/zsh/vendor-completions/_arcade"
arcade completion fish > "$share/fish/vendor_completions.d/arcade.fish"

install -m 0644 README.md "$doc"
install -m 0644 docs/* "$doc/docs"
install -m 0644 LICENSE "$doc/copyright"
git log -1 --format="arcade ($version) stable; urgency=medium%n%n  * Built from commit %h.%n%n -- %an <%ae>  %cD" > "$doc/changelog.Debian"
gzip -9n "$share/man/man1/arcade.1" "$doc/changelog.Debian"
