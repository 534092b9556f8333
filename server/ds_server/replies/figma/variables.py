"""The reply of mapFigmaVariables, whose parts the implementation context also uses."""

from collections.abc import Sequence
from typing import Any

from ds_figma.framework import syntax_of
from ds_figma.variables import Mapped, Unmapped, VariableMap
from ds_figma.variables.values import other_mode
from ds_indexer.prose import opening
from ds_parsers.model import Token
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, imports, lines, shortened, some

_VALUE_CHARACTERS = 200
_SHOWN_TOKENS = 4
_REASONS = {
    "unknown": "No token has this name",
    "ambiguous": "Several tokens have this name",
    "unconfirmed": "The name fits only in part, and the value does not settle it",
    "in-parts": "No one token has this name, but its parts have tokens",
    "excluded": "Excluded by the config",
    "other-kind": "The token of this name holds another kind of value",
    "other-framework": "The token of this name cannot be used in this framework",
}


def variables_reply(found: VariableMap) -> Reply:
    def markdown() -> str:
        title = f"# Figma variables in {found.stack.project.key} ({found.stack.framework})"
        return blocks(title, variables_markdown(found) or "No variables were given.")

    def data() -> dict[str, Any]:
        return {"project": found.stack.project.key, "framework": found.stack.framework} | variables_data(found)

    return Reply(markdown, data, "Next: write the code with these tokens, then checkCode.")


def variables_markdown(found: VariableMap) -> str:
    """A `## Tokens` and an `## Unmapped variables` section, each only if it has lines."""
    used = [*found.mapped, *(part for each in found.unmapped for _, part in each.parts)]
    needed = dict.fromkeys(each.token.import_line for each in used if each.token.import_line)
    mapped = lines(*map(_mapped_line, found.mapped), *(f"Import: {imports(line)}" for line in needed))
    unmapped = lines(*map(_unmapped_line, found.unmapped))
    advice = "No token has these names, unless a line says otherwise. Write the raw value; never guess a token's name."
    if not found.stack.project.tokens:
        advice += f" {found.stack.project.key} has no tokens in its index; its maintainers can set `tokens`."
    return blocks(mapped and lines("## Tokens", mapped), unmapped and lines("## Unmapped variables", advice, unmapped))


def variables_data(found: VariableMap) -> dict[str, Any]:
    return {"mapped": [*map(_mapped_data, found.mapped)], "unmapped": [*map(_unmapped_data, found.unmapped)]}


def with_value(tokens: Sequence[Token], value: str, limit: int) -> str:
    """A token that has the value only in another mode would be the wrong one for most designs."""
    modes = (other_mode(token, value) for token in tokens)
    named = [code(t.expression) + (f" (in {mode})" if mode else "") for t, mode in zip(tokens, modes, strict=True)]
    return some(named, limit)


def _mapped_line(mapped: Mapped, field: str = "") -> str:
    value = "" if mapped.value is None else f": {_short(mapped.value)}" + (f" ({mapped.mode})" if mapped.mode else "")
    return f"- {field or code(mapped.figma_variable)} → {code(mapped.token.expression)}{value}" + _after(_notes(mapped))


def _notes(mapped: Mapped) -> list[str]:
    notes = []
    if mapped.differs:
        notes.append(f"Figma's value differs ({_short(mapped.figma_value)}); the code's wins.")
    if mapped.token.deprecated is not None:
        notes.append(f"Deprecated. {opening(mapped.token.deprecated, _VALUE_CHARACTERS)}".strip())
    if syntax_of(mapped.token) == "file":
        notes.append("Only a token file has it, so in code write its value.")
    if mapped.is_legacy:
        notes.append("From a legacy package.")
    return notes


def _unmapped_line(unmapped: Unmapped) -> str:
    reason = _REASONS[unmapped.reason] + (f": {_some(unmapped.candidates)}." if unmapped.candidates else ".")
    notes = [] if unmapped.reason == "unknown" else [reason]
    if unmapped.same_value:
        notes.append(f"Suggestion, by value only: {with_value(unmapped.same_value, unmapped.value, _SHOWN_TOKENS)}.")
    value = code(_short(unmapped.value)) if unmapped.value else "no value (Figma gives none for a gradient)"
    parts = (f"  {_mapped_line(part, field)}" for field, part in unmapped.parts)
    return lines(f"- {code(unmapped.figma_variable)}: {value}" + _after(notes), *parts)


def _mapped_data(mapped: Mapped) -> dict[str, Any]:
    return {"figmaVariable": mapped.figma_variable} | _token_data(mapped)


def _token_data(mapped: Mapped) -> dict[str, Any]:
    extras = {
        "mode": mapped.mode,
        "figmaValue": mapped.differs and mapped.figma_value,
        "deprecated": mapped.token.deprecated is not None,
        "legacy": mapped.is_legacy,
        "note": " ".join(_notes(mapped)),
    }
    return {
        "token": mapped.token.expression,
        "value": mapped.value,
        "import": mapped.token.import_line,
    } | _given(extras)


def _unmapped_data(unmapped: Unmapped) -> dict[str, Any]:
    extras = {
        "note": f"{_REASONS[unmapped.reason]}.",
        "candidates": [token.expression for token in unmapped.candidates],
        "sameValue": [token.expression for token in unmapped.same_value[:_SHOWN_TOKENS]],
        "parts": [{"field": field} | _token_data(part) for field, part in unmapped.parts],
    }
    return {"figmaVariable": unmapped.figma_variable, "value": unmapped.value, "reason": unmapped.reason} | _given(
        extras
    )


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _after(notes: list[str]) -> str:
    return f" — {' '.join(notes)}" if notes else ""


def _short(value: str) -> str:
    return shortened(" ".join(value.split()), _VALUE_CHARACTERS)


def _some(tokens: tuple[Token, ...]) -> str:
    return some([code(token.expression) for token in tokens], _SHOWN_TOKENS)
