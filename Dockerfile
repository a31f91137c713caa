FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY okeybot /src/okeybot
COPY migrations /src/migrations
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && (pip install --no-cache-dir -c /src/constraints.txt --only-binary :all: orjson zlib-ng \
        || echo "Going on without the optional speed-ups.") \
    && useradd --system --uid 10001 okeybot \
    && install -d -o okeybot -m 700 /data

USER okeybot
WORKDIR /data
VOLUME /data
# The default database is then /data/okeybot/okeybot.db.
ENV XDG_DATA_HOME=/data

ENTRYPOINT ["okeybot"]
CMD ["run", "--wait"]
