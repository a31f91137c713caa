# Put the token in .env, then: docker compose up -d --build
services:
  okeybot: &bot
    build: .
    # --wait sits out an outage, so that restarts cannot use up the day's logins to Discord.
    command: [run, --wait]
    restart: unless-stopped
    env_file: .env
    stop_grace_period: 30s
    volumes:
      - data:/data
    logging: &logging
      driver: local  # the default driver never rotates its log

  # Two processes on PostgreSQL, in place of the one above: see docs/hosting.md.
  # Put POSTGRES_PASSWORD in .env too, then: docker compose up -d --build shard-0 shard-1
  shard-0: &shard
    <<: *bot
    profiles: [postgres]
    command: [run, --standby]
    depends_on:
      postgres:
        condition: service_healthy
    environment: &shared
      OKEYBOT_DATABASE_URL: postgresql://okeybot@postgres/okeybot
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
      OKEYBOT_SHARDS: 2
      OKEYBOT_SHARD_IDS: 0

  shard-1:
    <<: *shard
    environment:
      <<: *shared
      OKEYBOT_SHARD_IDS: 1

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: okeybot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, okeybot]
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data
    logging: *logging

volumes:
  data:
    name: okeybot
  postgres:
    name: okeybot-postgres
