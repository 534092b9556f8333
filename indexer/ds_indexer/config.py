"""ds-mcp.toml: its shape, how it is found, and one-line messages for what is wrong with it."""

import hashlib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_cache_path
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from ds_indexer.errors import DsError
from ds_indexer.state import read_text
from ds_indexer.tables.base import Identifier, Paths, PathText, Strings, Table, WebAddress, one_of, one_or_many
from ds_indexer.tables.bridge import BridgeConfig
from ds_indexer.tables.figma import FigmaConfig
from ds_indexer.tables.usage import UsageConfig
from ds_parsers.platforms import PLATFORMS

CONFIG_NAME = "ds-mcp.toml"
MAX_CONFIG_BYTES = 2**20
TOOLSETS = ("figma", "bridge", "workflow")


class ProjectConfig(Table):
    id: Identifier
    path: PathText | None = None
    git: str | None = None
    ref: str | None = None
    package: str | None = None
    platform: Annotated[str, one_of(PLATFORMS)] | None = None
    version: Annotated[Identifier, BeforeValidator(lambda v: str(v) if type(v) is int else v)] | None = None
    default: bool = False
    description: str = ""
    include: Paths = ()
    exclude: Paths = ()
    guidelines: Paths = ()
    tokens: Paths = ()
    icons: Paths = ()
    import_from: str | None = None
    aliases: dict[str, Strings] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.path is None and not self.git and not self.package:
            raise ValueError('needs a source: "path", "git" or "package"')
        if self.git and self.package:
            raise ValueError('has both "git" and "package"; keep one')
        if self.ref and not self.git:
            raise ValueError('has "ref" without "git"')
        return self

    @property
    def key(self) -> str:
        return f"{self.id}@{self.version}" if self.version else self.id

    @property
    def docs_sites(self) -> tuple[str, ...]:
        return tuple(entry for entry in self.guidelines if entry.startswith(("http://", "https://")))


class EmbeddingConfig(Table):
    model: PathText = Field(default="default", min_length=1)


class DescribeConfig(Table):
    method: Annotated[str, one_of(("template", "llm"))] = "template"
    model: str = ""
    base_url: str | None = None
    api_key_env: str | None = None
    concurrency: int = Field(default=4, ge=1, le=64)
    file: PathText = "ds-mcp.descriptions.toml"

    @model_validator(mode="after")
    def _llm_has_model(self) -> Self:
        if self.method == "llm" and not self.model:
            raise ValueError('method = "llm" needs "model", the name that the endpoint knows it by')
        return self


_StoreName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


class StoreConfig(Table):
    url: WebAddress | None = None
    name: _StoreName = "main"
    tenant: _StoreName = "default_tenant"
    database: _StoreName = "default_database"
    headers: dict[str, str] = Field(default_factory=dict)


class ServerConfig(Table):
    allowed_hosts: Strings = ()
    allowed_origins: Strings = ()
    requests_per_minute: int = Field(default=6000, ge=1)
    webhook_secret_env: str = "DS_MCP_WEBHOOK_SECRET"


class Settings(Table):
    toolsets: Annotated[tuple[Annotated[str, one_of(TOOLSETS)], ...], one_or_many] = ()
    projects: tuple[ProjectConfig, ...] = ()
    embedding: EmbeddingConfig = EmbeddingConfig()
    describe: DescribeConfig = DescribeConfig()
    store: StoreConfig = StoreConfig()
    server: ServerConfig = ServerConfig()
    figma: FigmaConfig = FigmaConfig()
    bridge: BridgeConfig = BridgeConfig()
    usage: UsageConfig = UsageConfig()

    @model_validator(mode="after")
    def _distinct_projects(self) -> Self:
        if not self.projects:
            raise ValueError('has no project; add a [[projects]] table with "id" and "path"')
        keys = [project.key for project in self.projects]
        defaults = [project.id for project in self.projects if project.default]
        if repeated := next((name for name in defaults if defaults.count(name) > 1), None):
            raise ValueError(f'projects: two versions of "{repeated}" are the default')
        if repeated := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(
                f'projects: the id "{repeated}" is used twice; versions of one project each need "version"'
            )
        return self


@dataclass(frozen=True, slots=True)
class Config:
    settings: Settings
    folder: Path
    """What relative paths start from."""
    state: Path
    """Where the index and the checkouts live."""
    file: Path | None = field(default=None, compare=False)

    @property
    def model(self) -> str:
        return self.settings.embedding.model


def load_config(file: Path | None = None) -> Config:
    """Read `file`, or the nearest ds-mcp.toml at or above the working directory."""
    file = (file or _find_config()).resolve()
    try:
        settings = Settings.model_validate(read_toml(file, MAX_CONFIG_BYTES))
    except ValidationError as error:
        raise DsError(f"{file}: {explain(error)}") from None
    state = file.parent / ".ds-mcp"
    return Config(settings, file.parent, state if file.name == CONFIG_NAME else state / "configs" / file.name, file)


def config_for_folder(folder: Path) -> Config:
    """One project and no config file. Its index goes to the user's cache, so the folder is only read."""
    folder = folder.resolve()
    if not folder.is_dir():
        raise DsError(f"{folder} is not a folder")
    project = ProjectConfig(id=project_id(folder), path=".")
    name = f"{project.id}-{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    return Config(Settings(projects=(project,)), folder, user_cache_path("ds-mcp") / "folders" / name)


def project_id(folder: Path) -> str:
    """An id from the innermost folder name that says something."""
    name = next((part for part in reversed(folder.parts) if part.lower() not in ("src", "lib", "sources", "main")), "")
    return re.sub(r"\W+", "-", name).strip("-").lower() or "project"


def read_toml(file: Path, max_bytes: int) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(file, max_bytes))
    except RecursionError:
        raise DsError(f"{file}: is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        hint = "; write paths with / or in single quotes" if re.search("nescaped|hex value", str(error)) else ""
        raise DsError(f"{file}: is not valid TOML: {error}{hint}") from None


def explain(error: ValidationError) -> str:
    """The first fault as `key: cause`."""
    fault = error.errors()[0]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
    cause = {
        "missing": "is missing",
        "tuple_type": f"must be written [[{key}]]" if isinstance(fault["input"], dict) else "must be a list",
        "model_type": "must be a table",
        "string_type": "must be a string in quotes",
        "value_error": fault["msg"].removeprefix("Value error, "),
    }.get(fault["type"], fault["msg"].replace("Input should", "must"))
    return f"{key}: {cause}" if key else cause


def _find_config() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / CONFIG_NAME).is_file():
            return folder / CONFIG_NAME
    raise DsError(f"no {CONFIG_NAME} in {here} or above it; run `ds-mcp init`, or pass --config FILE or --path DIR")
