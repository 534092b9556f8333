"""Whether the entries in MCP clients' files would start this server. None of them is run."""

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import msgspec

from ds_cli.client_files import read_client_file
from ds_cli.clients import CLIENTS, Client
from ds_cli.doctor.diagnosis import Diagnosis
from ds_indexer.config import CONFIG_NAME
from ds_indexer.errors import DsError

_PROGRAM = re.compile(r"(?:^|[/\\])(?:ds-mcp(?:\.exe)?|ds_cli)$")
_WORKSPACE = "${workspaceFolder}"


@dataclass(frozen=True, slots=True)
class _Entry:
    command: str = ""
    args: list[str] = field(default_factory=list)
    url: str = ""
    cwd: str = "."


def check_clients(config: Path) -> Iterator[Diagnosis]:
    found = [each for name in CLIENTS for each in _check_file(name, config)]
    yield from found
    if not found:
        fix = f"run `ds-mcp init --client NAME` with one of {', '.join(CLIENTS)}, unless the entry is elsewhere"
        yield Diagnosis("note", "clients", "no client's file beside the config has an entry for ds-mcp", fix)


def _check_file(name: str, config: Path) -> Iterator[Diagnosis]:
    client = CLIENTS[name]
    try:
        _, document = read_client_file(client, config.parent / client.file)
    except DsError as error:
        yield Diagnosis("problem", client.title, str(error), "correct the file")
        return
    for key in dict.fromkeys(each.servers_key for each in CLIENTS.values()):
        servers = document.get(key)
        for label, entry in servers.items() if isinstance(servers, dict) else ():
            if not re.search("ds[-_](?:mcp|cli)", f"{label} {entry}"):
                continue
            misplaced = f'is under "{key}", and {client.title} reads "{client.servers_key}"'
            fault = _fault(client, entry, config) if key == client.servers_key else misplaced
            where = f'"{label}" in {client.file}'
            if fault:
                fix = f"correct the entry, or remove it and run `ds-mcp init --client {name}`"
                yield Diagnosis("problem", client.title, f"{where} {fault}", fix)
            else:
                yield Diagnosis("ok", client.title, where)


def _fault(client: Client, written: Any, config: Path) -> str:
    try:
        entry = msgspec.convert(written, _Entry)
    except msgspec.ValidationError as error:
        return f"has the wrong shape: {error}"
    if entry.url:
        return "" if entry.url.rstrip("/").endswith(("/mcp", "}")) else "has a url that does not end in /mcp"
    if not client.workspace and _WORKSPACE in str(written):
        return f"uses {_WORKSPACE}, which {client.title} does not know"

    def expanded(text: str) -> str:
        return os.path.expandvars(text.replace(_WORKSPACE, str(config.parent)).replace("${env:", "${"))

    folder = config.parent / expanded(entry.cwd)
    command = expanded(entry.command)
    if "${" not in command and not shutil.which(folder / command if "/" in command else command):
        return f'runs "{command}", which is not a program on this machine'
    words = [command, *map(expanded, entry.args)]
    starts = [at for at, word in enumerate(words) if _PROGRAM.search(word)]
    # Otherwise it is a wrapper, such as a container, whose paths are not this machine's.
    if not starts or Path(command).stem in ("docker", "podman", "ssh", "wsl"):
        return ""
    return _argument_fault(words[starts[-1] + 1 :], folder, config)


def _argument_fault(arguments: list[str], folder: Path, config: Path) -> str:
    from ds_cli.main import cli
    from ds_cli.serving import serve

    if "serve" not in arguments:
        return "does not pass `serve`"
    arguments.remove("serve")
    try:
        context = serve.make_context("serve", arguments, help_option_names=[], parent=click.Context(cli))
    except click.UsageError as error:
        return f"has wrong arguments: {error.format_message()}"
    if context.params["http"] or context.params["host"] or context.params["port"] is not None:
        return "passes options of HTTP, and a client that starts a server speaks on stdio"
    named = context.meta.get("config") or context.meta.get("path")
    if named is None:
        return "" if config.name == CONFIG_NAME else f"does not pass `--config {config.name}`"
    if "${" not in str(named) and not (folder / named).exists():
        return f"names {folder / named}, which does not exist"
    return ""
