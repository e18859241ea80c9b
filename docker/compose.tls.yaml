# Laid over compose.yaml, this serves HTTPS to everyone, with certificates/fullchain.pem and privkey.pem.
services:
  nginx:
    ports: ["80:8080", "443:8443"]
    volumes:
      - ./nginx/tls.conf:/etc/nginx/listen.conf:ro
      - ./certificates:/etc/nginx/certificates:ro
