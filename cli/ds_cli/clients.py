"""Where each MCP client keeps a project's servers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Client:
    title: str
    file: str
    servers_key: str
    workspace: str = ""
    """Its variable for the project's folder. Clients with none start servers in that folder."""


CLIENTS = {
    "claude": Client("Claude Code", ".mcp.json", "mcpServers"),
    "cursor": Client("Cursor", ".cursor/mcp.json", "mcpServers", "${workspaceFolder}/"),
    "vscode": Client("VS Code", ".vscode/mcp.json", "servers", "${workspaceFolder}/"),
    "codex": Client("Codex", ".codex/config.toml", "mcp_servers"),
}
