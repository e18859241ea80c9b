# A class behind nginx, on localhost:8080. docs/server.md explains it, and compose.tls.yaml opens it to students.
name: paddock

x-paddock: &paddock
  build: { context: .., dockerfile: docker/Dockerfile }
  environment:
    PADDOCK_NAMES: ${PADDOCK_NAMES:-}
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  main:
    <<: *paddock
    command: [serve, --class]
    volumes: ["data:/data"]

  # A replica believes whoever reaches it, so never publish its port.
  replica:
    <<: *paddock
    command: [serve, --replica, --open]

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on:
      # nginx looks up this address only when it starts.
      main: { condition: service_healthy, restart: true }
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/plain.conf:/etc/nginx/listen.conf:ro

volumes:
  data:
