# Put the token in .env, then: docker compose up -d --build
services:
  okeybot:
    build: .
    # --wait sits out an outage, so that restarts cannot use up the day's logins to Discord.
    command: [run, --wait]
    restart: unless-stopped
    env_file: .env
    stop_grace_period: 30s
    volumes:
      - data:/data
    logging:
      driver: local  # the default driver never rotates its log

volumes:
  data:
    name: okeybot
