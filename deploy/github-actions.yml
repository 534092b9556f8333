# Copy to .github/workflows/ds-mcp.yml in the design system's repository, beside a ds-mcp.toml with a [store] url.
# Variables: DS_MCP_SOURCE (what pip installs: a wheel, or git+URL@ref), and CHROMA_URL.
# Secrets: CHROMA_TOKEN if the store needs one, and LLM_API_KEY. Remove `describe` if descriptions use the template.
name: ds-mcp

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ds-mcp-${{ github.ref }}

env:
  DS_MCP_SOURCE: ${{ vars.DS_MCP_SOURCE }}

jobs:
  describe:
    # A fork's pull request has no secrets and cannot be pushed to.
    if: github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.head_ref }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - run: pip install "$DS_MCP_SOURCE"
      - run: ds-mcp describe
        env:
          LLM_API_KEY: ${{ secrets.LLM_API_KEY }}
      - name: Add the descriptions to the pull request
        run: |
          git add ds-mcp.descriptions.toml
          if ! git diff --cached --quiet; then
            git config user.name "github-actions[bot]"
            git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
            git commit --message "Describe changed components"
            git push
          fi

  index:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: ds-mcp-model-${{ hashFiles('ds-mcp.toml') }}
      - run: pip install "$DS_MCP_SOURCE"
      # Run `npm ci` here if React props come from installed packages.
      - name: Index, if search is still good enough
        run: ds-mcp index --gate ds-mcp.cases.jsonl --min hit@5=0.85
        env:
          CHROMA_URL: ${{ vars.CHROMA_URL }}
          CHROMA_TOKEN: ${{ secrets.CHROMA_TOKEN }}
