"""ds-mcp.toml: its shape, how it is found, and one-line messages for what is wrong with it."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from platformdirs import user_cache_path
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ds_indexer.errors import DsError, suggest
from ds_parsers.platforms import PLATFORMS

CONFIG_NAME = "ds-mcp.toml"


def _one_of(choices: Iterable[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f'"{value}" is not valid; {suggest(value, choices)}')
        return value

    return AfterValidator(check)


def _identifier(value: str) -> str:
    if not re.fullmatch(r"\w[\w.+-]*", value):
        raise ValueError(f'"{value}" may hold only letters, digits, ".", "_", "+" and "-"')
    return value


_Identifier = Annotated[str, AfterValidator(_identifier)]
_Path = Annotated[str, AfterValidator(lambda path: path.replace("\\", "/"))]
_one_or_many = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Strings = Annotated[tuple[str, ...], _one_or_many]
_Paths = Annotated[tuple[_Path, ...], _one_or_many]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f'unknown key "{key}"; {suggest(key, cls.model_fields)}')
        return table


class ProjectConfig(_Table):
    id: _Identifier
    path: _Path | None = None
    git: str | None = None
    ref: str | None = None
    package: str | None = None
    platform: Annotated[str, _one_of(PLATFORMS)] | None = None
    version: Annotated[_Identifier, BeforeValidator(lambda v: str(v) if type(v) is int else v)] | None = None
    default: bool = False
    description: str = ""
    include: _Paths = ()
    exclude: _Paths = ()
    guidelines: _Paths = ()
    tokens: _Paths = ()
    icons: _Paths = ()
    import_from: str | None = None
    aliases: dict[str, _Strings] = {}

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


class EmbeddingConfig(_Table):
    model: _Path = Field(default="default", min_length=1)


class DescribeConfig(_Table):
    method: Annotated[str, _one_of(("template", "llm"))] = "template"
    model: str = ""
    base_url: str | None = None
    api_key_env: str | None = None
    concurrency: int = Field(default=4, ge=1, le=64)
    file: _Path = "ds-mcp.descriptions.toml"

    @model_validator(mode="after")
    def _llm_has_model(self) -> Self:
        if self.method == "llm" and not self.model:
            raise ValueError('method = "llm" needs "model", the name that the endpoint knows it by')
        return self


def _web_address(value: str) -> str:
    if not value.startswith(("http://", "https://", "${")):
        raise ValueError("must start with http:// or https://")
    return value


_StoreName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]


class StoreConfig(_Table):
    url: Annotated[str, AfterValidator(_web_address)] | None = None
    name: _StoreName = "main"
    tenant: _StoreName = "default_tenant"
    database: _StoreName = "default_database"
    headers: dict[str, str] = {}


class ServerConfig(_Table):
    allowed_hosts: _Strings = ()
    allowed_origins: _Strings = ()
    requests_per_minute: int = Field(default=6000, ge=1)
    webhook_secret_env: str = "DS_MCP_WEBHOOK_SECRET"


class Settings(_Table):
    projects: tuple[ProjectConfig, ...] = ()
    embedding: EmbeddingConfig = EmbeddingConfig()
    describe: DescribeConfig = DescribeConfig()
    store: StoreConfig = StoreConfig()
    server: ServerConfig = ServerConfig()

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
        settings = Settings.model_validate(read_toml(file))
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


def read_toml(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise DsError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise DsError(f"{file}: is not UTF-8; save it as UTF-8") from None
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
