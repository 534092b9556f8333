FROM python:3.14-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/*

# Build with EXTRAS=[models] for any model but the default.
ARG EXTRAS=""
COPY . /tmp/source
RUN pip install --no-cache-dir --constraint /tmp/source/constraints.txt "/tmp/source${EXTRAS}" && rm -rf /tmp/source

RUN useradd --create-home --uid 10001 ds-mcp \
    && install --directory --owner ds-mcp /srv/config /srv/config/.ds-mcp /home/ds-mcp/.cache
USER 10001
WORKDIR /srv/config

EXPOSE 8765
ENTRYPOINT ["ds-mcp"]
CMD ["serve", "--http", "--host", "0.0.0.0", "--port", "8765"]
