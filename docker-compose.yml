# Chroma, a one-shot indexer and the server. The server needs a token before it starts:
#   docker compose run --rm indexer token create team --all-projects
#   docker compose up --detach
x-ds-mcp: &ds-mcp
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  environment:
    CHROMA_URL: http://chroma:8000
    # Empty leaves the webhook off.
    DS_MCP_WEBHOOK_SECRET: ${DS_MCP_WEBHOOK_SECRET:-}
    GIT_CREDENTIAL: ${GIT_CREDENTIAL:-}

services:
  # It has no access control of its own, so no port of it is published.
  chroma:
    image: chromadb/chroma:1.5.9
    restart: unless-stopped
    volumes:
      - chroma:/data
    healthcheck:
      # The image has bash, and no curl.
      test: [CMD, bash, -c, "echo > /dev/tcp/127.0.0.1/8000"]
      interval: 5s
      retries: 12

  indexer:
    <<: *ds-mcp
    command: [index]
    volumes:
      - ./deploy/ds-mcp.toml:/srv/config/ds-mcp.toml:ro
      - ./examples:/srv/examples:ro
      - models:/home/ds-mcp/.cache
    depends_on:
      chroma:
        condition: service_healthy

  # It does not wait for the indexer, so that a failed run leaves the last good index serving.
  server:
    <<: *ds-mcp
    command: [serve, --http, --host, 0.0.0.0, --port, "8765"]
    restart: unless-stopped
    ports:
      - ${DS_MCP_BIND:-127.0.0.1}:8765:8765
    volumes:
      - ./deploy/ds-mcp.toml:/srv/config/ds-mcp.toml:ro
      - usage:/srv/config/.ds-mcp
      - models:/home/ds-mcp/.cache
    depends_on:
      chroma:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8765/readyz')"]
      interval: 10s
      start_period: 120s

volumes:
  chroma:
  models:
  usage:
