"""Every CSS variable that a library knows. Its tokens leave out those that belong to one component."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ds_parsers.model import Namespace, Token
from ds_parsers.token_category import categorize
from ds_parsers.tokens.npm_styles import package_around
from ds_parsers.tree import SourceTree

_HOUSE_SHARE = 0.8
"""A prefix that this share of the tokens has is the library's own."""
_MIN_HOUSE_NAMES = 5
_PREFIX = re.compile(r"--[^-]+-")
_NAME = re.compile(rb"--[a-zA-Z][\w-]*+(?:[$#]\{)?")
_UNFINISHED = re.compile(r"(?:[$#]\{|(?<=-))$")


def variable_names(tree: SourceTree, tokens: Sequence[Token], scripts: Iterable[bytes]) -> list[Namespace]:
    """One namespace for each prefix, the library's own first."""
    declared = [token for token in tokens if token.name.startswith("--")]
    prefixes = [found[0] for token in declared if (found := _PREFIX.match(token.name))]
    if not prefixes:
        return []
    npm = package_around(tree)
    sheets = [path for path in (*tree.files, *tree.token_files) if path.suffix in (".css", ".scss", ".pcss")]
    sheets += [path for path in (npm.stylesheets() if npm else ()) if len(path.suffixes) == 1]
    sheets += [tree.root / file for file in dict.fromkeys(token.file for token in declared)]
    texts = ((tree.read(path) or "").encode() for path in dict.fromkeys(sheets))
    mentioned = {name for source in (texts, scripts) for text in source for name in _NAME.findall(text)}
    names = sorted({_UNFINISHED.sub("*", name.decode(), 1) for name in mentioned} | {token.name for token in declared})
    house = _house_prefix([token.name for token in declared])
    return [_namespace(prefix, names, prefix == house) for prefix in dict.fromkeys(filter(None, (house, *prefixes)))]


def _house_prefix(names: Sequence[str]) -> str:
    """The longest start that most names share. An app is as likely as the library to declare a `--color-…`."""
    house = "--"
    while True:
        longer = Counter(found[0] for name in names if (found := re.match(f"{re.escape(house)}[^-]+-+", name)))
        prefix, count = next(iter(longer.most_common(1)), ("", 0))
        if count < max(_HOUSE_SHARE * len(names), _MIN_HOUSE_NAMES) or categorize(prefix, ()) != "other":
            return "" if house == "--" else house
        house = prefix


def _namespace(prefix: str, names: Sequence[str], is_house: bool) -> Namespace:
    own = [name for name in names if name.startswith(prefix)]
    members = {name: "" for name in own if not name.endswith("*")}
    # Where scripts make up names, an app's theme can add a step to any scale.
    scales = (prefix + name.removeprefix(prefix).partition("-")[0] + "-*" for name in members)
    patterns = tuple(dict.fromkeys(scales)) if len(members) < len(own) else ()
    return Namespace(prefix, "variables", members, "closed" if is_house else "open", implicit=patterns)
