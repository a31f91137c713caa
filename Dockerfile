FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY okeybot /src/okeybot
COPY migrations /src/migrations
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --system --uid 10001 okeybot \
    && install -d -o okeybot -m 700 /data

USER okeybot
WORKDIR /data
VOLUME /data
# The default database is then /data/okeybot/okeybot.db.
ENV XDG_DATA_HOME=/data

ENTRYPOINT ["okeybot"]
CMD ["run"]
