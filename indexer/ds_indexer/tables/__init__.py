"""The tables of ds-mcp.toml that belong to one feature, and what all tables are made of."""
