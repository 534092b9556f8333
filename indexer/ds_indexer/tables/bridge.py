"""[bridge]: what agents may do through the Figma plugin."""

from pydantic import Field

from ds_indexer.tables.base import Table


class BridgeConfig(Table):
    allow_edits: bool = False
    timeout_seconds: float = Field(default=180, gt=0, le=600)
