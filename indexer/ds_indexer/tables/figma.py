"""[figma]: where Figma is, and how its names map to code."""

from pydantic import Field, field_validator

from ds_indexer.tables.base import Strings, Table, WebAddress


class FigmaConfig(Table):
    url: WebAddress = "http://127.0.0.1:3845/mcp"
    timeout_seconds: float = Field(default=45, gt=0, le=600)
    exclude: Strings = ()
    """Variables that are never mapped. `*` stands for any text."""
    legacy: Strings = ()
    """Packages, token files or projects whose tokens are used only where no current token has the name."""
    rename: dict[str, str] = Field(default_factory=dict)
    """A variable's name in Figma to its name in code. What `*` stands for is carried over."""

    @field_validator("rename")
    @classmethod
    def _stars_pair_up(cls, rename: dict[str, str]) -> dict[str, str]:
        for old, new in rename.items():
            if old.count("*") > 1 or new.count("*") > old.count("*"):
                raise ValueError(f'"{old}" = "{new}" may have one "*" on the left, and then one on the right')
        return rename
