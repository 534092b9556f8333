"""The ds-mcp command."""
