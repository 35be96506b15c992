# Two workers behind Caddy. Untested: see "Several workers" in hosting.md.
#
#   uv build --wheel
#   DOMAIN=ships.example.org POSTGRES_PASSWORD=… docker compose -f docs/compose.yaml up --build
#
# The workers' log has the one-time link that creates the owner.

name: spelljam

services:
  worker:
    build:
      context: ../dist
      dockerfile_inline: |
        FROM python:3.12-slim
        COPY *.whl /wheels/
        RUN pip install --no-cache-dir "$$(echo /wheels/*.whl)[cluster]" \
            && useradd spelljam && install -d -o spelljam /data
        USER spelljam
    command: spelljam --host 0.0.0.0 --port 8000 --data-dir /data --no-browser
    environment:
      DATABASE_URL: postgres://spelljam:${POSTGRES_PASSWORD:?}@postgres/spelljam
      REDIS_URL: redis://redis:6379
      SPELLJAM_PUBLIC_URL: https://${DOMAIN:?}
    volumes: [data:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    deploy: { replicas: 2 }
    restart: unless-stopped

  proxy:
    image: caddy:2
    configs: [{ source: caddyfile, target: /etc/caddy/Caddyfile }]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: spelljam
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck: { test: pg_isready -h 127.0.0.1 -U spelljam, interval: 3s }
    volumes: [database:/var/lib/postgresql/data]
    restart: unless-stopped

  redis:
    image: redis:7
    restart: unless-stopped

configs:
  caddyfile:
    content: |
      ${DOMAIN} {
        reverse_proxy {
          dynamic a worker 8000
          lb_try_duration 5s
        }
      }

volumes:
  certificates:
  data:
  database:
