"""Which of the open files a request is for. Node ids repeat from file to file, so this never guesses."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from ds_figma.bridge.wire import File
from ds_figma.node_ids import read_target
from ds_indexer.errors import DsError

NO_PLUGIN = (
    "No Figma plugin connected. Ask the user to open the file in the Figma desktop app and run Plugins > "
    "Development > Figma Agent Kit. A plugin that is already running reconnects within 15 seconds."
)
_MADE_UP_KEYS = ("local-", "unknown")
"""What the plugin sends when Figma does not tell it the file's key, as is usual for a development plugin."""


def choose(files: Sequence[File], key: str | None) -> File:
    if not files:
        raise DsError(NO_PLUGIN)
    if key is None and len(files) > 1:
        raise DsError(f"Several Figma files are connected; pass the fileKey of one: {_listed(files)}")
    chosen = next((file for file in files if key in (None, file.key)), None)
    if chosen is None:
        raise DsError(f"No active connection for fileKey: {key}. Connected: {_listed(files)}")
    return chosen


def route(files: Sequence[File], key: str | None, references: Sequence[str]) -> File:
    """The file that `key` names, or else the one that the links among the node references are to."""
    links = {linked: text for text in references if (linked := read_target(text).file_key)}
    if len(links) > 1:
        raise DsError("the links are to different Figma files; make a call for each file")
    if not links or not files:
        return choose(files, key or None)
    [(linked, link)] = links.items()
    candidates = [choose(files, key)] if key else files
    keyless = [file for file in candidates if file.key.startswith(_MADE_UP_KEYS)]
    matches = [file for file in candidates if file.key == linked] or (
        keyless if key else _named_by(link, linked, keyless)
    )
    if len(matches) != 1:
        raise DsError(
            f"The link is to the file {linked}, and no one connected file is surely that: {_listed(candidates)}. Ask "
            "the user to run the plugin in that file. A key that starts with local- never matches a link, so if one "
            "of those is the file, pass it as fileKey."
        )
    return matches[0]


def _named_by(link: str, key: str, files: Sequence[File]) -> list[File]:
    """A link spells the file's name after its key, with dashes for all but letters and digits."""
    found = re.search(rf"{key}/([^?#/]*)", unquote(link))
    name = _letters(found[1]) if found else ""
    return [file for file in files if name and _letters(file.name) == name]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _listed(files: Sequence[File]) -> str:
    return ", ".join(f'{file.key} ("{file.name}")' for file in files)
