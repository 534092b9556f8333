"""The client of the MCP server in Figma's desktop app."""
