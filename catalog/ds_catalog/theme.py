"""Questions about tokens: what there is, by meaning, and nearest to a raw value."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from ds_catalog.catalog import Snapshot
from ds_catalog.limits import checked_query
from ds_catalog.named_search import rank_named
from ds_catalog.project import Project
from ds_catalog.token_values import raw_in
from ds_indexer.embedding import Vectors
from ds_indexer.errors import DsError, suggest
from ds_parsers.model import DEFAULT_MODE, Token, TokenCategory

_MATCHES = 12
_NEAREST = 8
_SECOND_CHOICE = 0.25

# Systems name the same role differently, and a small model does not know that "critical" is "error".
_ROLES = (
    "error danger critical negative destructive invalid",
    "success positive valid",
    "warning caution attention",
    "info information informative",
    "primary brand accent",
    "background bg surface canvas",
    "text foreground fg content ink",
    "border stroke outline divider separator",
    "muted subtle secondary subdued dimmed minor",
    "spacing space spacer gap padding margin",
    "radius corner rounded shape",
    "shadow elevation",
    "heading title headline",
    "font typography",
    "small sm",
    "medium md",
    "large lg",
    "color colour",
    "gray grey neutral",
)


@dataclass(frozen=True, slots=True)
class TokenMatch:
    token: Token
    distance: float | None = None
    """From the raw value asked for: pixels, milliseconds, or Oklab units. 0 is the very value."""


@dataclass(frozen=True, slots=True)
class Theme:
    project: Project
    categories: dict[TokenCategory, list[Token]]
    modes: list[str]
    matches: list[TokenMatch]
    is_overview: bool
    confident: bool = True


def theme(
    snapshot: Snapshot, project: Project, query: str | None, category: TokenCategory | None, mode: str | None
) -> Theme:
    tokens = project.tokens.rows
    grouped = defaultdict(list)
    for token in tokens:
        grouped[token.category].append(token)
    categories = {name: grouped[name] for name in get_args(TokenCategory) if name in grouped}
    modes = list(dict.fromkeys(name for token in tokens for name in token.values if name != DEFAULT_MODE))
    if tokens and category and category not in categories:
        raise DsError(f"{project.key} has no {category} tokens; it has {', '.join(categories)}")
    if mode and modes:
        mode = next((known for known in modes if known.lower() == mode.lower()), mode)
        if mode not in (*modes, DEFAULT_MODE):
            raise DsError(f'there is no mode "{mode}"; {suggest(mode, modes)}')

    allowed = [row for row, token in enumerate(tokens) if category in (None, token.category)]
    matches, confident = [TokenMatch(tokens[row]) for row in allowed], True
    if query and tokens:
        matches, confident = _search(snapshot, project, checked_query(query), allowed, mode)
    matches = [replace(match, token=_in_mode(match.token, mode)) for match in matches]
    return Theme(project, categories, modes, matches, not query and not category, confident)


def _search(
    snapshot: Snapshot, project: Project, query: str, allowed: list[int], mode: str | None
) -> tuple[list[TokenMatch], bool]:
    tokens = project.tokens.rows
    readings, wording = raw_in(query)
    scores, confident = np.zeros(len(tokens), dtype=np.float32), True
    if wording:
        scores, confident = rank_named(snapshot, project.tokens, wording, _ROLES)
    scores -= _SECOND_CHOICE * _is_second_choice(project)
    if not readings:
        return [TokenMatch(tokens[row]) for row in sorted(allowed, key=lambda row: -scores[row])[:_MATCHES]], confident
    measured = [project.raw_values.distances(raw, (mode, DEFAULT_MODE) if mode else None) for raw in readings]
    distances = next((each for each in measured if 0 in each.values()), measured[0])

    def order(row: int) -> tuple[float, bool, float, bool]:
        # Of equal values, a token that names a purpose beats the palette entry that it points to.
        return distances[row], tokens[row].deprecated is not None, -scores[row], tokens[row].alias_of is None

    rows = sorted((row for row in allowed if row in distances), key=order)[:_NEAREST]
    return [TokenMatch(tokens[row], distances[row]) for row in rows], True


def _is_second_choice(project: Project) -> Vectors:
    """Tokens with no known value, and those of a framework's theme that the library merely fills in."""
    home = ".".join(project.components.rows[0].component.module.split("/")[0].split(".")[:2])
    return np.array(
        [not t.values or home not in (t.import_line or home) for t in project.tokens.rows], dtype=np.float32
    )


def _in_mode(token: Token, mode: str | None) -> Token:
    return replace(token, values={mode: token.values[mode]}) if mode and mode in token.values else token
