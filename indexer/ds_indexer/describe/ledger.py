"""The descriptions file: LLM accounts kept for review, so that none is paid for twice and edits survive."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from ds_indexer.config import read_toml
from ds_indexer.describe.prompt import with_real_props
from ds_indexer.entry import Account, content_hash
from ds_indexer.errors import DsError
from ds_indexer.state import read_text, replace_file
from ds_parsers.model import Component

FORMAT = 1
MAX_BYTES = 64 * 2**20
"""An entry has about a thousand."""
_HEADER = f"""\
# Component descriptions, written by `ds-mcp describe`. Review and commit them.
# Each is filed under a hash of its component's content. Edit any text: an edited entry is never replaced or removed.
format = {FORMAT}
"""


@dataclass(frozen=True, slots=True)
class _Filing:
    project: str
    component: str
    written: str = ""
    """The hash of the account as the model gave it."""


class Ledger:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._entries = self._read()
        self._edited = {
            (filing.project, filing.component): key
            for key, (filing, account) in self._entries.items()
            if filing.written != _hash(account)
        }
        self._unsaved: dict[str, tuple[_Filing, Account]] = {}

    def account(self, project: str, component: Component) -> Account | None:
        """A person's account of this component, or else the one written for this very content."""
        entry = self._entries.get(self._edited.get((project, component.name)) or _key(project, component))
        return with_real_props(entry[1], component) if entry else None

    def is_outdated_edit(self, project: str, component: Component) -> bool:
        return self._edited.get((project, component.name)) not in (None, _key(project, component))

    def add(self, project: str, component: Component, account: Account) -> None:
        key = _key(project, component)
        self._entries[key] = self._unsaved[key] = (_Filing(project, component.name, _hash(account)), account)

    def unused(self, libraries: Sequence[tuple[str, Sequence[Component]]]) -> list[str]:
        """The unedited entries of these projects that no component has the content of any more."""
        projects = {project for project, _ in libraries}
        used = {_key(project, component) for project, components in libraries for component in components}
        used.update(self._edited.values())
        return [key for key, (filing, _) in self._entries.items() if filing.project in projects and key not in used]

    def save(self, remove: Sequence[str] = ()) -> None:
        """Changes the file as it stands now, which keeps its comments and any edit made during the run."""
        if not self._unsaved and not remove:
            return
        document = tomlkit.parse(read_text(self._file, MAX_BYTES) if self._file.exists() else _HEADER)
        tables = document.setdefault("descriptions", tomlkit.table(is_super_table=True))
        for key in remove:
            tables.pop(key, None)
        for key, (filing, account) in sorted(self._unsaved.items(), key=lambda item: item[1][0].component):
            tables[key] = _table(filing, account)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(self._file, tomlkit.dumps(document).encode())
        self._unsaved.clear()

    def _read(self) -> dict[str, tuple[_Filing, Account]]:
        data = read_toml(self._file, MAX_BYTES) if self._file.exists() else {}
        if data.get("format", FORMAT) != FORMAT:
            raise DsError(f"{self._file}: has format {data['format']!r} and this ds-mcp reads {FORMAT}; upgrade ds-mcp")
        entries = {}
        key = ""
        try:
            for key, table in msgspec.convert(data.get("descriptions", {}), dict[str, Any]).items():
                entries[key] = (msgspec.convert(table, _Filing), msgspec.convert(table, Account))
        except msgspec.ValidationError as error:
            raise DsError(f"{self._file}: descriptions.{key}: {error}") from None
        return entries


def _table(filing: _Filing, account: Account) -> Any:
    table = tomlkit.table()
    for name, value in (msgspec.to_builtins(filing) | msgspec.to_builtins(account)).items():
        is_list = isinstance(value, list | tuple)
        table[name] = tomlkit.item(list(value)).multiline(True) if is_list else value
    return table


def _key(project: str, component: Component) -> str:
    """With the project in it, so that one team's edit never shows in another's twin of the component."""
    return hashlib.sha256(f"{project} {content_hash(component)}".encode()).hexdigest()[:16]


def _hash(account: Account) -> str:
    return hashlib.sha256(msgspec.json.encode(account, order="sorted")).hexdigest()[:8]
