"""[usage]: the record of tool calls."""

from pydantic import Field

from ds_indexer.tables.base import Table, WebAddress


class UsageConfig(Table):
    record: bool = True
    keep_days: int = Field(default=90, ge=1, le=3650)
    max_megabytes: float = Field(default=50, ge=0.1, le=1000)
    otlp_endpoint: WebAddress | None = None
    otlp_headers: dict[str, str] = Field(default_factory=dict)
