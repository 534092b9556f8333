"""[usage]: the record of tool calls."""

from ds_indexer.tables.base import Table


class UsageConfig(Table):
    record: bool = True
