"""[figma]: where Figma is, and how its names map to code."""

from pydantic import Field

from ds_indexer.tables.base import Table, WebAddress


class FigmaConfig(Table):
    url: WebAddress = "http://127.0.0.1:3845/mcp"
    timeout_seconds: float = Field(default=45, gt=0, le=600)
