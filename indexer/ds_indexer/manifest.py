"""index.json: the one file that says what the index is. Replacing it publishes a generation."""

from dataclasses import dataclass, field
from typing import Literal, get_args

import msgspec

from ds_indexer.errors import DsError
from ds_parsers.model import Package, Skipped

FORMAT = 3
"""Format 1 has no connections and format 2 no drawings. Both are read as they are."""

FactKind = Literal["components", "tokens", "icons", "sections"]
ShardKind = FactKind | Literal["bases", "namespaces", "connections", "drawings"]


class DamagedIndex(DsError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"the index is damaged ({cause}); `ds-mcp index` repairs it")


@dataclass(frozen=True, slots=True)
class Shard:
    """A Chroma collection that never changes once written."""

    name: str
    digest: str
    count: int


@dataclass(frozen=True, slots=True)
class ModelInfo:
    name: str
    probe: tuple[float, ...]
    """The vector of a fixed sentence, which tells whether a name or a folder still holds the same model."""
    multilingual: bool


@dataclass(frozen=True, slots=True)
class ProjectInfo:
    key: str
    platform: str
    package: Package
    commit: str
    indexed_at: str
    shards: dict[ShardKind, Shard]
    skipped: tuple[Skipped, ...] = ()

    def counts(self) -> dict[str, int]:
        return {kind: self.shards[kind].count if kind in self.shards else 0 for kind in get_args(FactKind)}


@dataclass(frozen=True, slots=True)
class Manifest:
    format: int
    model: ModelInfo
    lexicon: Shard
    projects: dict[str, ProjectInfo]
    settings: dict[str, str]
    """The digest of each project's config when it was last tried."""
    failures: dict[str, str] = field(default_factory=dict)

    def all_shards(self) -> list[Shard]:
        return [self.lexicon, *(shard for info in self.projects.values() for shard in info.shards.values())]

    def shards(self) -> set[str]:
        return {shard.name for shard in self.all_shards()}


@dataclass(frozen=True, slots=True)
class _Versioned:
    format: int


def decode_manifest(data: bytes) -> Manifest:
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if not 1 <= version <= FORMAT:
            raise DsError(f"the index has format {version} and this ds-mcp reads format {FORMAT}; upgrade ds-mcp")
        return msgspec.json.decode(data, type=Manifest)
    except msgspec.DecodeError as error:
        raise DamagedIndex(f"index.json: {error}") from None
