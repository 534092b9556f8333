"""Reads a node's id in any spelling, alone or in a Figma link."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from ds_indexer.errors import DsError

MAX_CHARACTERS = 2000
"""Several times the longest link that Figma's Share button makes."""

_PAIR = "[0-9]+[:-][0-9]+"
_ID = re.compile(rf"[IT]?{_PAIR}(?:;{_PAIR})*", re.IGNORECASE)
_ID_IN_LINK = re.compile(r"(?:^|[?&;])node[-_]?id=([^&#\s]*)", re.IGNORECASE)
_FILE = re.compile(r"figma\.com/(?:design|file|proto|board|slides|deck|site|make)/(\w+)(?:/branch/(\w+))?", re.I)
_WRAPPING = " \t\r\n\ufeff@#<>()[]\"'`.,"
"""What a chat or Markdown puts around a link."""
_SELECTION = ("", "selection", "selected", "current", "current selection")


@dataclass(frozen=True, slots=True)
class Target:
    node_id: str | None = None
    """As replies spell it: `37:8588`, or `I1:2;3:4` inside an instance. None for the selection."""
    file_key: str | None = None
    """From a link. A branch has a key of its own."""


def read_target(text: str | None) -> Target:
    if text and len(text) > MAX_CHARACTERS:
        raise DsError(f"nodeId has {len(text)} characters and the limit is {MAX_CHARACTERS}; give one id or one link")
    given = unquote(text or "").strip(_WRAPPING)
    if given.lower() in _SELECTION:
        return Target()
    file, linked = _FILE.search(given), _ID_IN_LINK.search(given)
    if file and not linked:
        raise DsError(
            "this link names a file but no node; in Figma, right-click the frame and choose Copy link to selection, "
            "or select the frame and leave nodeId out"
        )
    node_id = linked[1].strip(_WRAPPING) if linked else given
    if not _ID.fullmatch(node_id):
        raise DsError(
            f'"{node_id}" is not a node id; give one such as "37:8588" or "37-8588", or a Figma link with node-id, '
            "or leave nodeId out for the selection"
        )
    return Target(node_id.upper().replace("-", ":"), file and (file[2] or file[1]))


def outermost(node_id: str) -> str:
    """The instance that a layer is inside, or else the node itself. The desktop server takes no other id."""
    return node_id.lstrip("IT").partition(";")[0]
