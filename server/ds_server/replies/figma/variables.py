"""The reply of mapFigmaVariables, whose parts the implementation context also uses."""

from typing import Any

from ds_figma.framework import syntax_of
from ds_figma.variables import Mapped, Unmapped, VariableMap
from ds_indexer.prose import opening
from ds_parsers.model import Token
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, imports, lines, shortened, some

_VALUE_CHARACTERS = 200
_SHOWN_TOKENS = 4
_REASONS = {
    "unknown": "no token has this name",
    "ambiguous": "several tokens have this name",
    "unconfirmed": "the name fits only in part, and the value does not settle it",
    "excluded": "excluded by the config",
    "other-kind": "the token of this name holds another kind of value",
    "other-framework": "the token of this name cannot be used in this framework",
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
    needed = dict.fromkeys(each.token.import_line for each in found.mapped if each.token.import_line)
    mapped = lines(*map(_mapped_line, found.mapped), *(f"Import: {imports(line)}" for line in needed))
    unmapped = lines(*map(_unmapped_line, found.unmapped))
    return blocks(
        mapped and lines("## Tokens", mapped),
        unmapped and lines("## Unmapped variables", "Use the raw value; do not guess a token's name.", unmapped),
    )


def variables_data(found: VariableMap) -> dict[str, Any]:
    return {"mapped": [*map(_mapped_data, found.mapped)], "unmapped": [*map(_unmapped_data, found.unmapped)]}


def _mapped_line(mapped: Mapped) -> str:
    value = "" if mapped.value is None else f": {_short(mapped.value)}" + (f" ({mapped.mode})" if mapped.mode else "")
    return f"- {code(mapped.figma_variable)} → {code(mapped.token.expression)}{value}" + _after(_notes(mapped))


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
    notes = [
        _REASONS[unmapped.reason].capitalize() + (f": {_some(unmapped.candidates)}." if unmapped.candidates else ".")
    ]
    if unmapped.parts:
        notes.append(f"Its parts: {', '.join(f'{field} {code(token.expression)}' for field, token in unmapped.parts)}.")
    if unmapped.same_value:
        notes.append(f"Suggestion, by value only: {_some(unmapped.same_value)}.")
    value = code(_short(unmapped.value)) if unmapped.value.strip() else "no value given"
    return f"- {code(unmapped.figma_variable)}: {value}" + _after(notes)


def _mapped_data(mapped: Mapped) -> dict[str, Any]:
    extras = {
        "mode": mapped.mode,
        "figmaValue": mapped.differs and mapped.figma_value,
        "deprecated": mapped.token.deprecated is not None,
        "legacy": mapped.is_legacy,
        "note": " ".join(_notes(mapped)),
    }
    return {
        "figmaVariable": mapped.figma_variable,
        "token": mapped.token.expression,
        "value": mapped.value,
        "import": mapped.token.import_line,
    } | _given(extras)


def _unmapped_data(unmapped: Unmapped) -> dict[str, Any]:
    extras = {
        "candidates": [token.expression for token in unmapped.candidates],
        "sameValue": [token.expression for token in unmapped.same_value[:_SHOWN_TOKENS]],
        "parts": [{"field": field, "token": token.expression} for field, token in unmapped.parts],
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
