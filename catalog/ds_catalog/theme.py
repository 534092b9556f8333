"""Questions about tokens: what there is, by meaning, and nearest to a raw value."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median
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
from ds_parsers.names import words
from ds_parsers.token_modes import LIGHT, inherited_mode

_MATCHES = 12
_NEAREST = 8
_SECOND_CHOICE = 0.25
_SAMPLES = 4
_SAMPLED_ROLES = ("text", "background", "primary", "border", "error", "success")
_STATES = frozenset("active disabled focus focused hover hovered pressed selected visited".split())
_PLAIN = frozenset("base color colors default main normal primary regular".split())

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


def samples(project: Project, tokens: Sequence[Token]) -> list[Token]:
    """A few of one category: the colours that every screen needs, or else a spread of the plainest names."""
    home = _home(project)
    current = [token for token in tokens if _is_everyday(token) and home in (token.import_line or home)]
    current = current or [token for token in tokens if _is_everyday(token)] or list(tokens)
    chosen: list[Token] = []
    for role in _SAMPLED_ROLES if tokens[0].category == "color" else ():
        said = {word for line in _ROLES if line.startswith(role) for word in line.split()}
        fitting = [token for token in current if token not in chosen and not said.isdisjoint(words(token.name))]
        chosen += sorted(fitting, key=partial(_qualifiers, said))[:1]
    usual = median(len(words(token.name)) for token in current)
    plain = [token for token in current if len(words(token.name)) <= usual and token not in chosen]
    spread = plain[:: max(len(plain) // _SAMPLES, 1)]
    return [*chosen, *spread[: max(_SAMPLES - len(chosen), 0)]]


def _is_everyday(token: Token) -> bool:
    value = token.values.get(DEFAULT_MODE) or token.values.get(LIGHT)
    return token.deprecated is None and value is not None and value != "transparent" and "var(" not in value


def _qualifiers(role: set[str], token: Token) -> tuple[int, int]:
    """How far a name is from the plain role. A state, or a palette's step, is furthest."""
    name = words(token.name)
    return sum(
        1 + (word.isdigit() or word in _STATES) for word in name if word not in role and word not in _PLAIN
    ), len(name)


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
        return distances[row], tokens[row].deprecated is not None, -float(scores[row]), tokens[row].alias_of is None

    rows = sorted((row for row in allowed if row in distances), key=order)[:_NEAREST]
    return [TokenMatch(tokens[row], distances[row]) for row in rows], True


def _is_second_choice(project: Project) -> Vectors:
    """Tokens with no known value, and those of a framework's theme that the library merely fills in."""
    home = _home(project)
    return np.array(
        [not t.values or home not in (t.import_line or home) for t in project.tokens.rows], dtype=np.float32
    )


def _home(project: Project) -> str:
    """How the library's own imports begin."""
    return ".".join(project.components.rows[0].component.module.split("/")[0].split(".")[:2])


def _in_mode(token: Token, mode: str | None) -> Token:
    applying = inherited_mode(mode, token.values) if mode else None
    return replace(token, values={applying: token.values[applying]}) if applying else token
