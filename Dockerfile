ARG BUILDER=docker.io/library/golang:1.26
FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /out/arcade ./cmd/arcade \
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
