"""The Markdown pages in .aidflow/guides."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ds_indexer.errors import DsError
from ds_indexer.prose import opening
from ds_indexer.state import read_text
from ds_workflow.files import MAX_TEXT_BYTES
from ds_workflow.workspace import Workspace

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_SUMMARY_CHARACTERS = 120


@dataclass(frozen=True, slots=True)
class Guide:
    topic: str
    text: str
    problem: str = ""
    """Why there is no text."""

    @property
    def is_listed(self) -> bool:
        return not any(part.startswith("_") for part in self.topic.split("/"))

    @property
    def summary(self) -> str:
        """Its title and first sentence."""
        title, _, body = _FRONT_MATTER.sub("", self.text).strip().partition("\n")
        parts = (opening(part, _SUMMARY_CHARACTERS, sentences=1) for part in (title.lstrip("# "), body))
        return self.problem or ": ".join(filter(None, parts))


def guides_in(workspace: Workspace) -> list[Guide]:
    """A guide, or the folder, may be a symlink to the project's own docs, but not to anything outside it."""
    folder, project = workspace.path() / "guides", (workspace.outer or workspace).root
    if not Path(os.path.realpath(folder)).is_relative_to(project):
        raise DsError(f"{folder} is a symlink that leads outside the project")
    files = sorted(Path(current, name) for current, _, names in os.walk(folder) for name in names)
    return [_read(file, folder, project) for file in files if file.suffix.lower() == ".md" and file.name[0] != "."]


def required_guides(workspace: Workspace, tool: Literal["session", "plan"]) -> list[Guide]:
    try:
        return [guide for guide in guides_in(workspace) if f"{guide.topic}_".startswith(f"_{tool}_")]
    except DsError as error:
        return [Guide(f"_{tool}", "", str(error))]


def _read(file: Path, folder: Path, project: Path) -> Guide:
    topic, target = file.relative_to(folder).with_suffix("").as_posix(), Path(os.path.realpath(file))
    if not target.is_relative_to(project) or target.suffix.lower() not in (".md", ".mdx"):
        return Guide(topic, "", f"{file} is a symlink to something other than a page of this project")
    try:
        return Guide(topic, read_text(file, MAX_TEXT_BYTES))
    except DsError as error:
        return Guide(topic, "", str(error))
