FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/cyclemental \
    && /opt/cyclemental/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres,metrics]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin cyclemental \
    && install --directory --owner cyclemental --group cyclemental --mode 700 /data /backups
COPY --from=build /opt/cyclemental /opt/cyclemental
ENV PATH=/opt/cyclemental/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_PATH=/data/cyclemental.db
USER 10001
WORKDIR /data
VOLUME /data
# The command fails with status 2, which Docker reserves.
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD cyclemental check --gateway || exit 1
ENTRYPOINT ["cyclemental"]
CMD ["run"]
