# POSTGRES_PASSWORD=... docker compose up --build
x-kifu: &kifu
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    KIFU_DATABASE_URL: postgresql://kifu@postgres/kifu
    KIFU_BROKER_URL: redis://redis/0
    KIFU_PROXIES: ${KIFU_PROXIES:-}
    KIFU_PUBLIC_URL: ${KIFU_PUBLIC_URL:-}
    KIFU_SMTP_URL: ${KIFU_SMTP_URL:-}
    KIFU_MAIL_FROM: ${KIFU_MAIL_FROM:-}
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  api-1:
    <<: *kifu
    command: serve --no-worker
    ports: ["127.0.0.1:8000:8000"]
  api-2:
    <<: *kifu
    command: serve --no-worker
    ports: ["127.0.0.1:8001:8000"]
  worker:
    <<: *kifu
    command: worker
    deploy:
      replicas: 2
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: kifu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username kifu
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  postgres:
