"""Names that are safe as a folder and as a branch, on every system that may clone the project."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count
from pathlib import Path

from ds_indexer.errors import DsError, nearest, suggest

MAX_NAME_CHARACTERS = 60
"""At four bytes each, an archive's name still fits in the 255 that file systems allow."""
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|head|.*\.(?:lock)?|.*\.\..*", re.IGNORECASE)
"""What Windows or git does not take."""
_LISTED = 30


def new_name(name: str | None) -> str:
    if not name:
        raise DsError('`name` is needed: a few words for the task, such as "checkout-screen"')
    if len(name := unicodedata.normalize("NFC", name)) > MAX_NAME_CHARACTERS:
        raise DsError(f"the name has {len(name)} characters and the limit is {MAX_NAME_CHARACTERS}")
    if not _is_safe(name):
        mended = "-".join("".join(each if _is_wordlike(each) else " " for each in name).split())
        raise DsError(
            f'{name!r} cannot name a folder and a branch: begin with a letter or digit, and go on with those, "-", '
            f'"_" and "."; try "{mended if _is_safe(mended) else "checkout-screen"}"'
        )
    return name


def caseless(name: str) -> str:
    """Equal for names that are one folder on macOS or Windows."""
    return unicodedata.normalize("NFC", name).casefold()


def matching(name: str, known: Collection[str]) -> list[str]:
    return [name] if name in known else [each for each in known if caseless(each) == caseless(name)]


def unknown(kind: str, name: str, known: Collection[str]) -> DsError:
    """For a name that matches none of those known, or several."""
    name = name[: MAX_NAME_CHARACTERS * 4]
    choices = nearest(name, known) or [*known][:_LISTED]
    return DsError(f"there is no {kind} {name!r}; {suggest(name, choices) if choices else 'there is none yet'}")


def unused(folder: Path, name: str) -> Path:
    """`name`, or else `name-2` and so on. The caller holds the lock."""
    taken = {caseless(path.name) for path in folder.iterdir()}
    candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return folder / next(each for each in candidates if caseless(each) not in taken)


def _is_safe(name: str) -> bool:
    return (
        name[:1].isalnum()
        and all(_is_wordlike(each) or each in "-_." for each in name)
        and not _RESERVED.fullmatch(name)
    )


def _is_wordlike(character: str) -> bool:
    """A letter, a digit, or a mark, without which Thai or Hindi cannot be written."""
    return unicodedata.category(character)[0] in "LNM"
