services:
  arcade:
    build: ..
    restart: unless-stopped
    ports:
      - "2222:2222" # "22:2222" once the machine's own sshd has moved
    environment:
      ARCADE_PUBLIC_HOST: ${ARCADE_PUBLIC_HOST:-}
      # ARCADE_ADMIN_KEYS: /admin_keys
    volumes:
      - data:/data
      # - ./admin_keys:/admin_keys:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

volumes:
  data:
