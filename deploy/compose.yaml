# The volume is named after the project, as deploy_data. With the name set here, renaming this folder does not start an empty arcade.
name: deploy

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
    logging: # Docker's default log grows until the disk is full.
      driver: json-file
      options: { max-size: 10m, max-file: "5" }

networks:
  default:
    # Without IPv6 here, Docker relays those players, and they all share one address's limits.
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd61:7263:6164::/64" }] # Docker before version 27 cannot choose a range itself.

volumes:
  data:
