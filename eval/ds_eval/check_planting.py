"""Plants one mistake at a time in correct code.

Places are found by plain text search for the library's names, with none of the checker's readers, so a use that the
checker overlooks is still planted in, and counts as missed.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ds_catalog.project import Project
from ds_parsers.model import Component, Icon, Token
from ds_parsers.platforms import Convention

KINDS = ("component", "import", "prop", "missing", "value", "token", "icon")

_NOT_CODE = re.compile(r"/\*.*?\*/|(?<![:\w\"'])//[^\n]*|\"\"\".*?\"\"\"|(?<=\")[^\"\n]*\w\(\)(?=\")", re.DOTALL)
"""Comments, long strings, and strings that name a call."""
_CHAINED = r"(?:\n\s*|Modifier)\.NAME\("
_DOTTED = re.compile(r"[A-Za-z]\w*(?:\.\w+)+|--[\w-]+|(?<=\(\.)\w+(?=\)$)")


@dataclass(frozen=True, slots=True)
class _Syntax:
    call: str
    """A pattern up to where the first argument would stand, for a NAME."""
    imported: str
    """A pattern for the import of NAME from MODULE, whose group is the path."""
    wrong_path: str
    extra: str
    argument: str
    """A pattern for an argument on a line of its own, for a LABEL."""
    value: str
    renames_everywhere: bool


_SYNTAXES: dict[Convention, _Syntax] = {
    "props": _Syntax(
        call=r"<NAME(?=[\s/>])",
        imported=r"import \{[^}]*(?<!as )\bNAME\b(?! as)[^}]*\} from ['\"](MODULE)['\"]",
        wrong_path="/widgets",
        extra=' sparkle="yes"',
        argument=r"\sLABEL=(?:\"[^\"\n]*\"|\{[^{}\n]*\})",
        value=r"\sLABEL=\"([\w-]+)\"",
        renames_everywhere=True,
    ),
    "named": _Syntax(
        call=r"(?<![\w.])(?<!fun )NAME\(",
        imported=r"import (MODULE)\.NAME\n",
        wrong_path=".widgets",
        extra="sparkle = true, ",
        argument=r"\bLABEL = (?:[\w.]+|\"[^\"\n]*\"|\w*\([^()\n]*\)|\{[^{}\n]*\})(?:,|(?=\s*\)))",
        value=r"\bLABEL = [A-Z][\w.]*\.(\w+)(?=\s*[,)])",
        renames_everywhere=True,
    ),
    "labelled": _Syntax(
        call=r"(?<![\w.])(?<!func )NAME\(",
        imported=r"import (MODULE)\n",
        wrong_path="s",
        extra="sparkle: true, ",
        argument=r"\bLABEL: (?:[$\w.]+|\"[^\"\n]*\"|\w*\([^()\n]*\)|\{[^{}\n]*\})(?:,|(?=\s*\)))",
        value=r"\bLABEL: \.(\w+)(?=\s*[,)])",
        renames_everywhere=False,
    ),
}


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: str
    start: int
    end: int
    text: str
    everywhere: bool = False
    """Whether the same word is replaced throughout, in its import too."""

    def planted_in(self, code: str) -> str:
        if self.everywhere:
            return re.sub(rf"(?<![\w/]){re.escape(code[self.start : self.end])}\b", self.text, code)
        return code[: self.start] + self.text + code[self.end :]


class Planter:
    def __init__(self, project: Project) -> None:
        self._syntax = _SYNTAXES[project.platform.convention]
        self._components = [project.complete(entry.component) for entry in project.components.rows]
        facts: dict[str, Sequence[Token | Icon]] = {"token": project.tokens.rows, "icon": project.icons.rows}
        self._icon_files = {PurePosixPath(icon.file).name.partition(".")[0] for icon in project.icons.rows} - {"index"}
        self._expressions = {_telling_part(fact): (kind, fact) for kind, rows in facts.items() for fact in rows}

    def mistakes(self, code: str) -> Iterator[Mistake]:
        code = _NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), code)
        for component in self._components:
            if component.name in code and (imported := self._import_of(component, code)):
                is_chained = component.kind == "modifier" and component.name[0].islower()
                pattern = _CHAINED if is_chained else self._syntax.call
                calls = list(re.finditer(pattern.replace("NAME", re.escape(component.name)), code))
                yield from (mistake for call in calls for mistake in self._in_call(component, call, code))
                if calls:
                    yield Mistake("import", imported.end(1), imported.end(1), self._syntax.wrong_path)
        for found in re.finditer(r"from ['\"][^'\"\n]*/([\w-]+)['\"]", code):
            if found[1] in self._icon_files:
                yield Mistake("icon", found.start(1), found.start(1), "loud-")
        for written, (kind, fact) in self._expressions.items():
            if written in code:
                yield from _misspellings(kind, fact, written, code)

    def _import_of(self, component: Component, code: str) -> re.Match[str] | None:
        pattern = self._syntax.imported.replace("NAME", re.escape(component.name.partition(".")[0]))
        return re.search(pattern.replace("MODULE", re.escape(component.module)), code)

    def _in_call(self, component: Component, call: re.Match[str], code: str) -> Iterator[Mistake]:
        syntax, last = self._syntax, component.name.rpartition(".")[2]
        start = call.start() + call[0].rindex(last)
        everywhere = syntax.renames_everywhere and last == component.name
        yield Mistake("component", start, start + len(last), f"{last}Deluxe", everywhere)
        is_empty = code[call.end() :].lstrip().startswith(")")
        yield Mistake("prop", call.end(), call.end(), syntax.extra.rstrip(", ") if is_empty else syntax.extra)
        own = _own_arguments(code, call.end())
        for name in dict.fromkeys(param.name for way in component.signatures for param in way.params):
            if name not in own:
                continue
            namesakes = [next((p for p in way.params if p.name == name), None) for way in component.signatures]
            found = re.compile(syntax.argument.replace("LABEL", re.escape(name))).match(code, own[name])
            if found and all(param and param.required for param in namesakes):
                yield Mistake("missing", found.start(), found.end(), "")
            found = re.compile(syntax.value.replace("LABEL", re.escape(name))).match(code, own[name])
            if found and all(param.closed for param in namesakes if param):
                yield Mistake("value", found.end(1), found.end(1), "ish")


def _telling_part(fact: Token | Icon) -> str:
    """The variable, the dotted name, or the case in `theme.color(.accent)`."""
    found = _DOTTED.findall(fact.expression) or [fact.name]
    return str(found[-1 if "(." in fact.expression else 0])


def _misspellings(kind: str, fact: Token | Icon, written: str, code: str) -> Iterator[Mistake]:
    if written.startswith("--"):
        before, ending = r"var\(", "-loud"
    elif fact.import_line.rstrip(";").replace('"', "'") in code.replace('"', "'"):
        function = fact.expression.rpartition("(.")[0].rpartition(".")[2]
        before, ending = re.escape(f"{function}(.") if function else r"(?<![\w.])", "Loud"
    else:
        return
    for found in re.finditer(rf"{before}{re.escape(written)}(?![\w-])", code):
        yield Mistake(kind, found.end(), found.end(), ending)


def _own_arguments(code: str, start: int) -> dict[str, int]:
    """Where each labelled argument of the call starts, leaving out those of the calls within it."""
    found, depth = {}, 0
    for mark in re.compile(r"\"[^\"\n]*\"|=>|->|[(\[{}\])>]|(\s\w[\w-]*(?==)|\b\w+(?= = |: ))").finditer(code, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0 or (depth == 0 and mark[0] == ">" and code[start - 1] != "("):
            break
        if mark[1] and depth == 0:
            found[mark[1].strip()] = mark.start()
    return found
