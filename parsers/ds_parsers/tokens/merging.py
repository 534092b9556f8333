"""Makes one token of a token file's entry and the code that was generated from it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ds_parsers.model import DEFAULT_MODE, Token
from ds_parsers.names import words
from ds_parsers.token_modes import DARK, LIGHT

MAX_PREFIX_WORDS = 4
"""`--pf-t--global` has three and `AcmeDesignTheme.colors` four."""
MAX_CANDIDATES = 8
"""Of file tokens that end in the same words, which keeps the work linear."""
REM_PIXELS = 16
"""The browsers' default, which token builds assume."""

_Words = tuple[str, ...]


def merge(code_tokens: Sequence[Token], file_tokens: Sequence[Token]) -> list[Token]:
    """Code keeps its name and expression, and gains the file's doc and modes. Other file tokens follow unchanged."""
    code_tokens = _through_variables(code_tokens)
    twins = _twins(code_tokens, file_tokens)
    renamed = {twin.name: code_tokens[index].name for index, twin in reversed(twins.items())}

    def in_code(token: Token) -> Token:
        return replace(token, alias_of=renamed[token.alias_of]) if token.alias_of in renamed else token

    return [
        *(
            _combine(token, in_code(twins[index])) if index in twins else token
            for index, token in enumerate(code_tokens)
        ),
        *(in_code(token) for token in file_tokens if token.name not in renamed),
    ]


def _through_variables(tokens: Sequence[Token]) -> list[Token]:
    """A constant that holds only `var(--x)` has the values of that custom property."""
    variables = {token.expression: token for token in tokens if token.name.startswith("--")}
    linked = []
    for token in tokens:
        target = variables.get(token.values.get(DEFAULT_MODE, "")) if len(token.values) == 1 else None
        if target and target is not token:
            token = replace(token, values=target.values, category=target.category, alias_of=target.name)
        linked.append(token)
    return linked


def _key(name: str) -> _Words:
    """`AcmeTheme.colors.primary` and `color.primary.$root` end in the same words."""
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words(name.removesuffix(".$root")))


def _twins(code_tokens: Sequence[Token], file_tokens: Sequence[Token]) -> dict[int, Token]:
    """The file token of each code token, by its index."""
    by_ending: dict[_Words, list[tuple[_Words, Token]]] = {}
    for token in file_tokens:
        key = _key(token.name)
        for cut in sorted({0, 1, len(words(token.name.partition(".")[0]))}):
            if key[cut:]:
                by_ending.setdefault(key[cut:], []).append((key[:cut], token))
    pairs = [
        (index, (key[:cut], file_prefix), twin)
        for index, key in enumerate(_key(token.name) for token in code_tokens)
        for cut in range(min(MAX_PREFIX_WORDS + 1, len(key)))
        for file_prefix, twin in by_ending.get(key[cut:], ())[:MAX_CANDIDATES]
    ]
    # `--button-color-text` also ends in `color.text`, so a prefix must be the usual one or be borne out by values.
    matched = Counter(prefixes for _, prefixes, _ in pairs)
    agreeing = Counter(prefixes for index, prefixes, twin in pairs if _agree(code_tokens[index], twin))
    usual = [prefixes for prefixes, count in matched.most_common(1) if count > 1 and not prefixes[1]]
    twins: dict[int, Token] = {}
    taken: dict[tuple[str, str], _Words] = {}
    for index, prefixes, twin in sorted(pairs, key=lambda pair: (len(pair[1][1]), -matched[pair[1]], len(pair[1][0]))):
        if index not in twins and (prefixes in (((), ()), *usual) or agreeing[prefixes] * 2 >= matched[prefixes]):
            # One twin in each syntax: a custom property, a Sass variable and a constant may all be generated.
            token = code_tokens[index]
            if taken.setdefault((twin.name, _syntax(token)), prefixes[0]) == prefixes[0] or not token.values:
                twins[index] = twin
    return twins


def _syntax(token: Token) -> str:
    return next((mark for mark in ("--", "$") if token.name.startswith(mark)), "constant")


def _agree(code: Token, twin: Token) -> bool:
    return not code.values or not set(map(_bare, code.values.values())).isdisjoint(map(_bare, twin.values.values()))


def _bare(value: str) -> str:
    """A value apart from its spelling: `16.dp` is `1rem`, and `#FFF` is `#ffffff`."""
    value = re.sub(r"""[\s"']""", "", value.lower())
    if length := re.fullmatch(r"(-?\d*\.?\d+)\.?(px|dp|sp|pt|rem)?", value):
        return f"{float(length[1]) * (REM_PIXELS if length[2] == 'rem' else 1):g}"
    if re.fullmatch(r"#[\da-f]{3,4}", value):
        value = "#" + "".join(digit * 2 for digit in value[1:])
    return value[:7] if re.fullmatch(r"#[\da-f]{6}ff", value) else value


def _differ(ours: str, theirs: str) -> bool:
    """Only values in one notation are compared, as a build may well write `#ff0000` as `rgb(255 0 0)`."""
    values = {_bare(ours), _bare(theirs)}
    return len(values) > 1 and len(set(map(_notation, values))) == 1


def _notation(value: str) -> str:
    return "word" if value.isalpha() else re.sub(r"(#)\w+|-?[\d.]+", r"\1_", value)


def _disputed(code: Token, twin: Token) -> dict[str, str]:
    """The file's values that the code contradicts. Code with one value may have been built from any mode."""
    if code.values.keys() == {DEFAULT_MODE}:
        is_disputed = all(_differ(code.values[DEFAULT_MODE], value) for value in twin.values.values())
        return twin.values if is_disputed else {}
    ours = {DEFAULT_MODE: code.values[LIGHT]} | code.values if LIGHT in code.values else code.values
    return {mode: value for mode, value in twin.values.items() if mode in ours and _differ(ours[mode], value)}


def _combine(code: Token, twin: Token) -> Token:
    """Where both give a mode's value, the code's is what an app gets."""
    values, disputed = code.values, _disputed(code, twin)
    if len(twin.values) > 1 and code.values.keys() <= {DEFAULT_MODE}:
        values = code.values if disputed else twin.values
    elif len(twin.values) > 1 or not values:
        values = values | {mode: value for mode, value in twin.values.items() if mode not in values}
        if LIGHT in values and DARK in values:
            values.pop(DEFAULT_MODE, None)
    doc = code.doc if twin.doc in code.doc else twin.doc if code.doc in twin.doc else f"{twin.doc} {code.doc}"
    if disputed:
        said = ", ".join(value if mode == DEFAULT_MODE else f"{value} ({mode})" for mode, value in disputed.items())
        doc = f"{doc} The token file disagrees: `{twin.name}` is {said}.".strip()
    return replace(
        code,
        category=code.category if twin.category in ("other", "size") and code.category != "other" else twin.category,
        values=values,
        alias_of=code.alias_of or twin.alias_of,
        doc=doc,
        deprecated=twin.deprecated if code.deprecated is None else code.deprecated,
    )
