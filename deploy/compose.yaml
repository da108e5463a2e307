services:
  arcade:
    build: ..
    restart: always # "unless-stopped" would stay down after any "docker kill", even with HUP
    ports:
      - "2222:2222" # "22:2222" once the machine's own sshd has moved
      # - "127.0.0.1:8080:8080" # with ARCADE_WEB=:8080
    env_file: [{ path: .env, required: false }]
    volumes:
      - data:/data
      - ./config:/etc/arcade:ro # a folder, since a mounted file does not follow an editor's save
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

volumes:
  data:
