#!/bin/sh
# Builds the packages and archives into dist/, with GoReleaser. Arguments go to that.
set -eu
cd "$(dirname "$0")/.."
GORELEASER_CURRENT_TAG=v$(cat sshapp/internal/base/version/VERSION) exec goreleaser release --snapshot --clean -f deploy/goreleaser.yaml "$@"
