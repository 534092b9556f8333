"""What the [figma] table says of a variable or a token."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from ds_figma.variables.spelling import css_name
from ds_parsers.model import Token

_LEADING_MARKS = re.compile(r"^[\W_]+")


def is_excluded(name: str, patterns: Sequence[str]) -> bool:
    """A pattern that matches a group excludes all that is in it."""
    globs = [re.sub(r"[\[?]", r"[\g<0>]", _plain(pattern).rstrip("/")) for pattern in patterns]
    return any(fnmatchcase(each, glob + end) for glob in globs for each in _forms(name) for end in ("", "/*"))


def renamed(name: str, renames: Mapping[str, str]) -> str:
    for old, new in renames.items():
        pattern = "(.*)".join(map(re.escape, _plain(old).split("*")))
        for form in _forms(name):
            if found := re.fullmatch(pattern, form):
                return new.replace("*", "".join(found.groups()))
    return name


def is_legacy(token: Token, project_id: str, legacy: Sequence[str]) -> bool:
    return any(
        each == project_id
        or fnmatchcase(token.file, each)
        or token.file.startswith(f"{each.rstrip('/')}/")
        or re.search(rf"""(?:["']|^import ){re.escape(each)}(?:["'./]|$)""", token.import_line)
        for each in legacy
    )


def _forms(name: str) -> tuple[str, str]:
    """With and without its marks, since a mark may be the very thing that a rule looks for."""
    plain = _plain(name)
    return plain, _LEADING_MARKS.sub("", plain)


def _plain(name: str) -> str:
    """As a class name spells it, so that a rule holds for both."""
    return "/".join("-".join(group.split()) for group in css_name(name).lower().split("/"))
