"""Finds and loads token files."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.json_text import decode_json
from ds_parsers.tokens.json_groups import MAX_DEPTH
from ds_parsers.tokens.json_values import Json
from ds_parsers.tokens.paths import is_sample, speaks_of_tokens
from ds_parsers.tree import SourceTree

_SUFFIXES = (".json", ".json5", ".jsonc", ".tokens")
_NEVER_TOKENS = re.compile(
    r"(?:^|/)(?:package(?:-lock)?|[tj]sconfig[^/]*|[^/]*schema)\.json$|\.xcassets/|(?:^|/)(?:locales?|i18n|translations)/"
)
_SURE_MARK = re.compile(r"""\$value["']?\s*:|"resolutionOrder"|"selectedTokenSets"|"tokenSetOrder\"""")
_LEGACY_MARK = re.compile(r"""\bvalue["']?\s*:""")
_LEGACY_TYPE = re.compile(r'"type"\s*:\s*"(?:color|spacing|sizing|dimension|borderRadius|fontSizes|boxShadow)"')
_STRUCTURE = re.compile(r"""(?:"((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)'|([\w$]++))(\s*+:)?|//.*|[{}\[\]\n]""")


@dataclass(frozen=True, slots=True)
class TokenFile:
    document: Json
    lines: dict[tuple[str, ...], int]
    """The line of each object, by its keys."""


class TokenFiles:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._files: dict[Path, TokenFile] = {}

    def discover(self) -> dict[Path, Json]:
        """The configured files come last, so that their values win."""
        tree = self._tree
        configured = dict.fromkeys(path for path in tree.token_files if _may_hold_tokens(path.as_posix()))
        found = []
        for path in tree.files:
            if not path.name.lower().endswith(_SUFFIXES) or path in configured:
                continue
            file = tree.relative(path)
            if _may_hold_tokens(file) and not is_sample(file) and (text := tree.read(path)):
                named = speaks_of_tokens(f"{tree.root.name}/{file}")
                if _SURE_MARK.search(text) or (_LEGACY_MARK.search(text) and (named or _LEGACY_TYPE.search(text))):
                    self._files[path] = self._parse(path, text)
                    found.append(path)
        return {path: self.load(path) for path in (*found, *configured)}

    def load(self, path: Path) -> Json:
        if path not in self._files:
            text = self._tree.read(path)
            self._files[path] = TokenFile(None, {}) if text is None else self._parse(path, text)
        return self._files[path].document

    def beside(self, path: Path, reference: str) -> Path | None:
        """The file that a `$ref` in `path` names, if it is one of the project's."""
        target = Path(os.path.normpath(path.parent / reference))
        inside = target.is_relative_to(self._tree.workspace) or target.is_relative_to(path.parent)
        return target if inside and os.path.isfile(target) else None

    def load_beside(self, path: Path, reference: str) -> Json:
        target = self.beside(path, reference)
        return self.load(target) if target else None

    def line(self, path: Path, keys: tuple[str, ...]) -> int:
        return self._files[path].lines.get(keys, 1)

    def _parse(self, path: Path, text: str) -> TokenFile:
        try:
            lines = _object_lines(text)
            return TokenFile(decode_json(text, comments=True), lines)
        except ValueError as error:
            self._tree.skip(path, f"is not valid JSON: {error}")
            return TokenFile(None, {})


def _may_hold_tokens(file: str) -> bool:
    return file.lower().endswith(_SUFFIXES) and not _NEVER_TOKENS.search(file)


def _object_lines(text: str) -> dict[tuple[str, ...], int]:
    lines: dict[tuple[str, ...], int] = {}
    keys: list[str] = []
    key, line = "", 1
    for match in _STRUCTURE.finditer(text):
        mark = match[0]
        if match[4]:
            key = match[1] or match[2] or match[3] or ""
        elif mark == "\n":
            line += 1
        elif mark in ("{", "["):
            keys.append(key)
            if len(keys) > MAX_DEPTH * 2:
                raise ValueError(f"nested more than {MAX_DEPTH * 2} deep at line {line}")
            lines.setdefault(tuple(keys[1:]), line)
        elif mark in ("}", "]"):
            del keys[-1:]
    return lines
