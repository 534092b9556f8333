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
_PREFIX = re.compile(r"--[^-]+-")
_NAME = re.compile(rb"--[a-zA-Z][\w-]*+(?:[$#]\{)?")
_UNFINISHED = re.compile(r"(?:[$#]\{|(?<=-))$")


def variable_names(tree: SourceTree, tokens: Sequence[Token], scripts: Iterable[bytes]) -> list[Namespace]:
    """A name that a script finishes at run time, as from an app's theme, ends in `*`."""
    declared = [token for token in tokens if token.name.startswith("--")]
    prefixes = Counter(found[0] for token in declared if (found := _PREFIX.match(token.name)))
    if not prefixes:
        return []
    npm = package_around(tree)
    sheets = [path for path in (*tree.files, *tree.token_files) if path.suffix in (".css", ".scss", ".pcss")]
    sheets += [path for path in (npm.stylesheets() if npm else ()) if len(path.suffixes) == 1]
    sheets += [tree.root / file for file in dict.fromkeys(token.file for token in declared)]
    texts = ((tree.read(path) or "").encode() for path in dict.fromkeys(sheets))
    mentioned = {name for source in (texts, scripts) for text in source for name in _NAME.findall(text)}
    names = sorted({_UNFINISHED.sub("*", name.decode(), 1) for name in mentioned} | {token.name for token in declared})
    namespaces = []
    for prefix, count in prefixes.items():
        # An app is as likely as the library to declare a `--color-…`.
        is_house = count >= _HOUSE_SHARE * len(declared) and categorize(prefix, ()) == "other"
        own = [name for name in names if name.startswith(prefix) and name != f"{prefix}*"]
        members, patterns = {name: "" for name in own if "*" not in name}, tuple(name for name in own if "*" in name)
        namespaces.append(Namespace(prefix, "variables", members, "closed" if is_house else "open", implicit=patterns))
    return namespaces
