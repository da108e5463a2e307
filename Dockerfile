ARG BUILDER=docker.io/library/golang:1.26
# Go compiles for the other processor itself, which is much faster than emulating it.
FROM --platform=$BUILDPLATFORM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
# A release sets VERSION. Without it, the version ends in a checksum of the binary.
ARG VERSION
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -o /out/arcade \
    -ldflags "-s -w -X github.com/arcade/arcade/sshapp/internal/base/version.packaged=$VERSION" ./cmd/arcade \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/arcade /usr/bin/arcade
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV ARCADE_DATA=/data TMPDIR=/data PATH=/usr/bin container=oci
VOLUME /data
EXPOSE 2222
HEALTHCHECK --start-period=5m CMD ["arcade", "admin", "health"]
# Without this, Docker takes any signal for a stop, and restarts the container no more.
STOPSIGNAL SIGTERM
ENTRYPOINT ["arcade"]
CMD ["serve"]
