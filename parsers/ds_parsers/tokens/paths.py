"""What a file's path says about the tokens in it."""

import re
from pathlib import PurePosixPath

from ds_parsers.model import DEFAULT_MODE
from ds_parsers.names import folded, words
from ds_parsers.token_modes import THEME_WORDS, mode_named, scheme_in

_SAMPLE_FOLDERS = frozenset(
    "demo demos example examples sample samples story stories storybook test tests fixture fixtures mocks snapshots "
    "e2e cypress coverage docs website playground sandbox vendor".split()
)
_SAMPLE_MARKS = frozenset({"stories", "story", "test", "spec", "demo", "example", "fixture"})
_TOKEN_WORDS = THEME_WORDS | frozenset(
    "token tokens variables vars palette palettes color colors colour colours typography spacing spacings space "
    "shadow shadows elevation radius radii breakpoints motion foundation foundations primitives".split()
)


def is_sample(file: str) -> bool:
    """Whether the file belongs to a demo, a test or the docs, and so is not what the library ships."""
    *folders, name = file.split("/")
    return not (_SAMPLE_FOLDERS.isdisjoint(map(folded, folders)) and _SAMPLE_MARKS.isdisjoint(name.split(".")[1:-1]))


def belongs_to_component(file: str) -> bool:
    *folders, name = file.split("/")
    below = folders[folders.index("components") + 1 :] if "components" in folders else None
    return ".module." in name or (below is not None and not any(map(speaks_of_tokens, below or [name])))


def speaks_of_tokens(label: str) -> bool:
    return not _TOKEN_WORDS.isdisjoint(words(label))


def mode_by_path(file: str) -> str:
    """The mode of a file or token set: `dark` for `themes/dark.json`, `color.dark.css` and `dark/color.json`."""
    path = PurePosixPath(file)
    for label in (path.name, *reversed(path.parent.parts[-2:])):
        if scheme := scheme_in(label):
            said = words(re.sub(r"(?:\.min)?\.(?:json[5c]?|[sp]?css)$", "", label))
            after = said[said.index(scheme) + 1 :] if said[0] in (scheme, *THEME_WORDS) else ()
            return mode_named(scheme, *(word for word in after if word not in _TOKEN_WORDS))
    return DEFAULT_MODE
