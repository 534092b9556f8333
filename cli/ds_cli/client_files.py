"""Adds ds-mcp to a client's file, and leaves every other character of that file alone."""

import json
import re
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any

import pyjson5
import tomlkit

from ds_cli.clients import Client
from ds_indexer.config import CONFIG_NAME
from ds_indexer.errors import DsError
from ds_indexer.state import replace_file

_NAME = "ds-mcp"


def entry_text(client: Client, config: Path) -> str:
    document = {client.servers_key: {_NAME: _entry(client, config)}}
    return tomlkit.dumps(document) if _is_toml(client) else json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def merge_entry(client: Client, config: Path) -> str:
    """Says what was done."""
    file = config.parent / client.file
    text, document = read_client_file(client, file)
    if _NAME in document.get(client.servers_key, {}):
        return f"{file} already has a {_NAME} entry, which was left as it is."
    merged = _merged(text, document, client, config) if text.strip() else entry_text(client, config)
    file.parent.mkdir(exist_ok=True)
    replace_file(file, (re.sub(r"\r?\n", "\r\n", merged) if "\r\n" in text else merged).encode())
    return f"Added {_NAME} to {file} for {client.title}."


def read_client_file(client: Client, file: Path) -> tuple[str, dict[str, Any]]:
    """Its text and what that says; both are empty if there is no file."""
    try:
        text = file.read_bytes().decode("utf-8-sig") if file.exists() else ""
        document = (tomlkit.parse(text) if _is_toml(client) else pyjson5.loads(text)) if text.strip() else {}
        if not isinstance(document, dict) or not isinstance(document.get(client.servers_key, {}), dict):
            raise ValueError(f'"{client.servers_key}" is not a table of servers')
    except (OSError, ValueError, pyjson5.Json5Exception) as error:
        cause = error.message if isinstance(error, pyjson5.Json5Exception) else error
        raise DsError(f"{file} cannot be read, and was not changed: {cause}") from None
    return text, document


def _merged(text: str, document: Any, client: Client, config: Path) -> str:
    key, entry = client.servers_key, _entry(client, config)
    if _is_toml(client):
        document.setdefault(key, tomlkit.table(is_super_table=True))[_NAME] = entry
        return tomlkit.dumps(document)
    # These files may hold comments, which a JSON writer would drop. So try the entry after each brace in turn.
    wanted = document | {key: document.get(key, {}) | {_NAME: entry}}
    member, siblings = ({_NAME: entry}, document[key]) if key in document else ({key: {_NAME: entry}}, document)
    lines = json.dumps(member, indent=2, ensure_ascii=False)[1:-2]
    addition = indent(lines, "  " if key in document else "") + ("," if siblings else "\n")
    for brace in re.finditer(r"\{", text):
        candidate = text[: brace.end()] + addition + text[brace.end() :]
        with suppress(pyjson5.Json5Exception):
            if pyjson5.loads(candidate) == wanted:
                return candidate
    raise DsError(f"{client.file} was not changed, as there is no place for the entry")


def _entry(client: Client, config: Path) -> dict[str, Any]:
    on_path = shutil.which(_NAME)
    scripts = sysconfig.get_path("scripts")
    in_virtual_environment = sys.prefix != sys.base_prefix and on_path and Path(on_path).parent == Path(scripts)
    if on_path and not in_virtual_environment:
        # Such an entry works on every machine of the team, so it can be committed.
        command, where = _NAME, client.workspace + config.name
    else:
        command, where = shutil.which(_NAME, path=scripts) or _NAME, str(config)
    entry = {"command": command, "args": ["serve"] if where == CONFIG_NAME else ["serve", "--config", where]}
    return entry if _is_toml(client) else {"type": "stdio"} | entry


def _is_toml(client: Client) -> bool:
    return client.file.endswith(".toml")
