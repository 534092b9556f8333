"""[bridge]: what agents may do through the Figma plugin."""

from ds_indexer.tables.base import Table


class BridgeConfig(Table):
    allow_edits: bool = False
