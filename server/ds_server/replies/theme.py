"""The replies of getTheme and searchIcons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ds_catalog.icons import Icons
from ds_catalog.lookup import without_blanks
from ds_catalog.theme import Theme, TokenMatch, samples
from ds_indexer.prose import opening
from ds_parsers.model import DEFAULT_MODE, Icon, Token
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, deprecation, imports, lines, shortened, some

_REASON = 140
_MODES = 6
"""Schemes, brands and densities multiply. The argument `mode` gives any one of them."""
_WHOLE_THEME = 40
"""A theme of up to this many tokens is listed in full: that costs less than a second call."""


def theme_reply(theme: Theme) -> Reply:
    def data() -> dict[str, Any]:
        return {
            "project": theme.project.key,
            "confident": theme.confident,
            "categories": {name: len(tokens) for name, tokens in theme.categories.items()},
            "modes": theme.modes,
            "tokens": [_token_data(match) for match in theme.matches],
        }

    is_summary = theme.is_overview and len(theme.matches) > _WHOLE_THEME
    next_call = 'Next: getTheme with a category, a purpose (query="error text") or a raw value (query="15px").'
    return Reply(lambda: _theme(theme, is_summary), data, next_call if is_summary else "")


def icons_reply(found: Icons) -> Reply:
    def markdown() -> str:
        if not found.icons:
            return f"{found.project.key} has no icons in its index. Its maintainers can set `icons` in ds-mcp.toml."
        return lines(
            "" if found.confident else "No confident match. Use no icon name that is not listed. Nearest:",
            _with_imports([(_joined(f"- {code(i.expression)}", deprecation(i.deprecated)), i) for i in found.icons]),
        )

    return Reply(markdown, lambda: {"confident": found.confident, "icons": [*map(without_blanks, found.icons)]})


def _theme(theme: Theme, is_summary: bool) -> str:
    if not theme.categories:
        return f"{theme.project.key} has no tokens in its index. Its maintainers can set `tokens` in ds-mcp.toml."
    if not theme.matches:
        return "No token has a value of that kind."
    if not theme.is_overview:
        distance = theme.matches[0].distance
        warning = (
            "No token has this value. Nearest:"
            if distance
            else ""
            if theme.confident
            else "No confident match. Nearest:"
        )
        return lines(warning, _listing(theme.matches))
    modes = f" Modes: {', '.join(theme.modes)}." if theme.modes else ""
    sections = []
    for name, tokens in theme.categories.items():
        matches = [match for match in theme.matches if match.token.category == name]
        shown = (
            [*map(TokenMatch, samples(theme.project, [match.token for match in matches]))] if is_summary else matches
        )
        sections.append(lines(f"## {name} ({len(tokens)})", _listing(shown, with_docs=not is_summary)))
    counts = ", ".join(f"{len(tokens)} {name}" for name, tokens in theme.categories.items())
    note = " A few of each:" if is_summary else ""
    return blocks(f"# Theme of {theme.project.key}\nTokens: {counts}.{modes}{note}", *sections)


def _listing(matches: Sequence[TokenMatch], with_docs: bool = True) -> str:
    """A deprecation that all of the lines share, as those of one theme object do, is said once."""
    reasons = {match.token.deprecated for match in matches}
    shared = reasons.pop() if len(reasons) == 1 < len(matches) else None
    if shared is not None:
        matches = [replace(match, token=replace(match.token, deprecated=None)) for match in matches]
    listed = _with_imports([(_line(match, with_docs), match.token) for match in matches])
    return lines(listed, "" if shared is None else f"All of these: {_deprecation(shared)}")


def _deprecation(message: str | None) -> str:
    return deprecation(message and opening(message, _REASON))


def _with_imports(listed: Sequence[tuple[str, Token | Icon]]) -> str:
    """An import that all of the lines share is said once."""
    needed = {fact.import_line for _, fact in listed}
    if len(needed) == 1 and (shared := needed.pop()):
        return lines(*(line for line, _ in listed), f"Import: {imports(shared)}")
    return lines(*(_joined(line, fact.import_line and imports(fact.import_line)) for line, fact in listed))


def _line(match: TokenMatch, with_docs: bool) -> str:
    token = match.token
    return _joined(
        f"- {code(token.expression)}" + (f": {_values(token)}" if token.values else ""),
        "(exact)" if match.distance == 0 else "",
        _deprecation(token.deprecated),
        f"— {opening(token.doc, 100, sentences=1)}" if token.doc and with_docs else "",
    )


def _values(token: Token) -> str:
    values = [
        shortened(" ".join(value.split()), 200) + ("" if mode == DEFAULT_MODE else f" ({mode})")
        for mode, value in token.values.items()
    ]
    return some(values, _MODES)


def _token_data(match: TokenMatch) -> dict[str, Any]:
    value = {"value": next(iter(match.token.values.values()), None)}
    distance = {} if match.distance is None else {"distance": match.distance}
    return without_blanks(match.token) | value | distance


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
