# Two processes on PostgreSQL, in place of compose.yaml's one: see docs/postgresql.md.
# Put POSTGRES_PASSWORD=... and COMPOSE_FILE=compose.postgres.yaml in .env, then:
#   docker compose up -d --build --remove-orphans

# With -f alone, a later bare `docker compose up` would start the SQLite bot on the same token.
x-chosen: ${COMPOSE_FILE:?add COMPOSE_FILE=compose.postgres.yaml to .env}

services:
  shard-0: &shard
    extends: {file: compose.yaml, service: okeybot}
    command: [run, --standby]
    depends_on:
      postgres:
        condition: service_healthy
    environment: &shared
      OKEYBOT_DATABASE_URL: postgresql://okeybot@postgres/okeybot
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
      OKEYBOT_SHARDS: 2
      OKEYBOT_SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *shared
      OKEYBOT_SHARD_IDS: 1

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: okeybot
      POSTGRES_PASSWORD: *password
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, okeybot]
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data
    logging:
      driver: local

volumes:
  data:
    name: okeybot
  postgres:
    name: okeybot-postgres
