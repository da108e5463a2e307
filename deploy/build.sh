#!/bin/sh
# Builds the packages and archives into dist/, with GoReleaser. Arguments go to that.
set -eu
cd "$(dirname "$0")/.."
# The commit's time makes every later build an upgrade to apt. GoReleaser itself reads git only in a clone with a remote.
BUILD_VERSION=$(cat sshapp/internal/base/version/VERSION)+$(git log -1 --format=%ct)
export BUILD_VERSION
exec goreleaser release --snapshot --clean -f deploy/goreleaser.yaml "$@"
