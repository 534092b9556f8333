"""The MCP tools and their Markdown."""
