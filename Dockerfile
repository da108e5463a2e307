ARG BUILDER=docker.io/library/golang:1.26
FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/arcade ./cmd/arcade \
    && mkdir /out/data

FROM scratch
COPY --from=build /out/arcade /usr/bin/arcade
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV ARCADE_DATA=/data PATH=/usr/bin
VOLUME /data
EXPOSE 2222
ENTRYPOINT ["arcade"]
CMD ["serve"]
