# A tag such as v1.2.3 builds the packages, archives and checksums into a draft release, and pushes an image for amd64 and arm64.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(cat sshapp/internal/base/version/VERSION)"
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          install-only: true
      - name: Build the packages, archives and checksums
        run: deploy/build.sh
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Build and push the image
        run: |
          docker buildx build --platform linux/amd64,linux/arm64 --build-arg "VERSION=$(jq -r .version dist/metadata.json)" \
            --tag "ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}" --push .
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "docs/changelog.md says what is new, and how to upgrade." \
            dist/*.deb dist/*.tar.gz dist/*checksums.txt
