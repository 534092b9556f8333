""".aidflow/config.yaml. Keys that are not used here are allowed, and the file is never rewritten."""

from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, model_validator

from ds_indexer.errors import DsError
from ds_indexer.state import read_text
from ds_indexer.tables.base import PathText
from ds_workflow.files import MAX_TEXT_BYTES, validated

DEFAULT_TEXT = """\
version: 1

worktree:
  # Give each new session a git worktree, unless the call says otherwise.
  auto: false
  # Where worktrees go: a folder inside this project.
  path: ".aidflow/worktrees"
  # Put before the session's name to name its branch, such as "feature/".
  branch_prefix: ""

session:
  # The date that begins an archive's name: YYMMDD or YYYYMMDD.
  date_format: "YYMMDD"
"""


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, table: Any) -> Any:
        return {key: value for key, value in table.items() if value is not None} if isinstance(table, dict) else table


class WorktreeSettings(_Table):
    auto: bool = False
    path: PathText = ".aidflow/worktrees"
    branch_prefix: str = ""


class _SessionSettings(_Table):
    date_format: str = "YYMMDD"


class Settings(_Table):
    version: Literal[1] = 1
    worktree: WorktreeSettings = WorktreeSettings()
    session: _SessionSettings = _SessionSettings()

    @property
    def date_pattern(self) -> str:
        return "%Y%m%d" if self.session.date_format.upper() == "YYYYMMDD" else "%y%m%d"


def read_settings(file: Path) -> Settings:
    try:
        data = yaml.safe_load(read_text(file, MAX_TEXT_BYTES))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise DsError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
    return validated(Settings, data or {}, file)
