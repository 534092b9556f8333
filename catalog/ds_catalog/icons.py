"""Finds icons that exist, by name or by what they stand for."""

from dataclasses import dataclass

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import checked_query
from ds_catalog.named_search import rank_named
from ds_catalog.project import Project
from ds_parsers.model import Icon

# An icon is named for what it depicts or for what it does, and is asked for by either.
_DEPICTIONS = (
    "delete remove trash bin",
    "edit pencil pen",
    "close dismiss cancel x xmark times cross",
    "settings preferences gear cog",
    "search find magnifier magnifying",
    "add create new plus",
    "account profile person avatar people",
    "notification notifications bell",
    "email mail envelope",
    "favorite favourite like heart star",
    "done confirm success check checkmark tick",
    "warning alert exclamation caution",
    "help question",
    "home house",
    "menu hamburger bars",
    "more overflow ellipsis dots kebab",
    "visibility show reveal eye",
    "attach attachment paperclip",
    "refresh reload sync redo",
    "time clock",
    "date calendar",
    "location place pin marker",
    "filter funnel",
    "copy duplicate clone",
    "secure password lock",
    "logout signout exit",
    "back previous left",
    "next forward right",
    "photo picture image",
    "chat comment message",
    "cart basket",
    "call phone",
)


@dataclass(frozen=True, slots=True)
class Icons:
    project: Project
    icons: list[Icon]
    confident: bool


def search_icons(snapshot: Snapshot, project: Project, query: str, limit: int) -> Icons:
    query = checked_query(query)
    if not project.icons:
        return Icons(project, [], confident=False)
    scores, confident = rank_named(snapshot, project.icons, query, _DEPICTIONS)
    return Icons(project, [project.icons.rows[row] for row in np.argsort(-scores, kind="stable")[:limit]], confident)
