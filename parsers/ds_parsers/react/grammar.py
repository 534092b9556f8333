"""Parses TypeScript and JavaScript, working around the faults of the grammar.

Every repair keeps the length of the text, so nodes of the repaired copy address the original.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from ds_parsers.syntax import Syntax, blank

_IMPORT_TYPE = re.compile(rb"""import\((?:'[^'\n]*'|"[^"\n]*")(?:, *\{ *with: *\{[^{}\n]*\} *\})?\)""")
_TYPE_STAR = re.compile(rb"export\s+(type)\s*\*")
_VARIANCE = re.compile(rb"[<,]\s*(in\s+out|in|out)\s+[A-Z]\w*\s*(?:[,>=]|extends\b)")
_LONE_PATTERN = re.compile(rb"\(\s*\{(\s*[\w$]+\s*\})\s*:")
_KEYWORD_AS_NAME = re.compile(rb"[{,]\s*(typeof)\s+as\s|\(\s*(any|string|number|boolean|object|symbol)\s*\)\s*=>")
_TYPED_TEMPLATE = re.compile(rb"(?:styled[.(]|css<|createGlobalStyle<)[^`]{0,2000}?(?<!=)>\s*`")
_TEMPLATE_MARK = re.compile(rb"\\.|`|\$\{|[{}]", re.DOTALL)
_STATEMENT = re.compile(
    rb"^(?:/\*\*|(?:export|import|declare|const|let|var|function|class|interface|type|enum)\s)", re.MULTILINE
)
_JSX_TEXT = ("jsx_text", "string_fragment")


@cache
def language(jsx: bool) -> Language:
    return Language(tree_sitter_typescript.language_tsx() if jsx else tree_sitter_typescript.language_typescript())


def allows_jsx(name: str) -> bool:
    return not name.endswith((".ts", ".mts", ".cts"))


def parse_source(text: str, name: str, lost: Callable[[int], None] = lambda line: None) -> Syntax:
    """Parse the text of the file called `name`. `lost` is told the line of each declaration that stays unreadable.

    `import("x")` becomes one identifier, whose text is still `import("x")`.
    """
    source = text.encode()
    parser = Parser(language(allows_jsx(name)))
    copy = _templates_as_calls(_IMPORT_TYPE.sub(lambda found: b"_" * len(found[0]), source))
    root = parser.parse(copy).root_node
    if root.has_error:
        copy = _without_text_ampersands(
            _without_lone_patterns(_without_keyword_names(_without_modifiers(copy))), parser
        )
        root = parser.parse(copy).root_node
    if root.has_error:
        root = parser.parse(b"".join(_readable_statements(copy, parser, lost))).root_node
    return Syntax(source, root)


def _without_modifiers(source: bytes) -> bytes:
    copy = bytearray(source)
    for found in (*_TYPE_STAR.finditer(source), *_VARIANCE.finditer(source)):
        copy[found.start(1) : found.end(1)] = blank(found[1])
    return bytes(copy)


def _without_keyword_names(source: bytes) -> bytes:
    """The grammar fails on `import { typeof as t }`, and on the type `(any) => void`."""
    return _KEYWORD_AS_NAME.sub(
        lambda found: found[0].replace(found[1] or found[2], (found[1] or found[2]).upper()), source
    )


def _without_lone_patterns(source: bytes) -> bytes:
    """The grammar fails on the type `({ value }: Change) => void`, but not on `(_: Change) => void`."""
    copy = bytearray(source)
    for found in _LONE_PATTERN.finditer(source):
        copy[found.start(1) - 1 : found.end(1)] = b"_" + blank(found[1])
    return bytes(copy)


def _templates_as_calls(source: bytes) -> bytes:
    """The grammar silently reads styled.a<P>`...` as two comparisons, but it knows styled.a<P>( )."""
    if b"styled" not in source:
        return source
    copy, position = bytearray(source), 0
    while (found := _TYPED_TEMPLATE.search(source, position)) and (end := _template_end(source, found.end())):
        copy[found.end() - 1 : end] = b"(" + blank(source[found.end() : end - 1]) + b")"
        position = end
    return bytes(copy)


def _template_end(source: bytes, start: int) -> int | None:
    opened = [b"`"]
    for found in _TEMPLATE_MARK.finditer(source, start):
        mark, in_text = found[0], opened[-1] == b"`"
        if mark == (b"`" if in_text else b"}"):
            opened.pop()
        elif mark == b"${" or (not in_text and mark in (b"`", b"{")):
            opened.append(mark)
        if not opened:
            return found.end()
    return None


def _without_text_ampersands(source: bytes, parser: Parser) -> bytes:
    """`|` is valid wherever `&` is, so a parse with it shows which ampersands are mere text."""
    if b"&" not in source:
        return source
    probe, copy = parser.parse(source.replace(b"&", b"|")).root_node, bytearray(source)
    for found in re.finditer(b"&", source):
        node = probe.descendant_for_byte_range(*found.span())
        if node and node.type in _JSX_TEXT:
            copy[found.start()] = ord("|")
    return bytes(copy)


def _readable_statements(source: bytes, parser: Parser, lost: Callable[[int], None]) -> Iterator[bytes]:
    """Each top-level statement, blanked if its error could swallow the ones after it."""
    starts = [found.start() for found in _STATEMENT.finditer(_without_long_text(source, parser))]
    line = 1
    for start, end in pairwise([0, *starts, len(source)]):
        statement = source[start:end]
        root = parser.parse(statement).root_node
        broken = root.has_error and _spills(statement, parser)
        if broken or _has_error_outside_bodies(root):
            lost(line)
        yield blank(statement) if broken else statement
        line += statement.count(b"\n")


def _without_long_text(source: bytes, parser: Parser) -> bytes:
    """Code quoted in a comment or a template starts no statement."""
    root, copy = parser.parse(source).root_node, bytearray(source)
    for found in _STATEMENT.finditer(source):
        node = root.descendant_for_byte_range(found.start(), found.start() + 1)
        if node and node.type in ("comment", "string_fragment") and node.start_byte < found.start():
            copy[found.start()] = ord(" ")
    return bytes(copy)


def _spills(statement: bytes, parser: Parser) -> bool:
    root = parser.parse(statement + b"\nexport {};").root_node
    last = root.children[-1] if root.children else root
    return root.is_error or last.start_byte <= len(statement) or any(child.is_error for child in root.children)


def _has_error_outside_bodies(root: Node) -> bool:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            return True
        pending.extend(child for child in node.children if child.has_error and child.type != "statement_block")
    return False
