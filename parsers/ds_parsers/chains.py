"""Reads `a.b(c) { }.d` chains out of Kotlin and Swift, which write calls alike.

Brackets are enough for this, so a fragment, or syntax newer than a grammar, is read as well as a whole file.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from ds_parsers.usage import Argument, Call, Mention

_LOOK_BACK = 240
"""Characters before a brace in which the head of its statement is sought."""

_NAME = re.compile(r"(?<![\w$@#])[A-Za-z_$][\w$]*")
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)<[A-Z*(\[][\w.,?*:()\[\]<> &-]{0,200}?>(?=[ \t]*[({.,)]|::)")
_PARENTHESIS = re.compile(r"[ \t]*\(")
_BLOCK = re.compile(r"[ \t]*(?:\w+@[ \t]*)?\{")
_BLOCK_AFTER_PARENTHESES = re.compile(r"\s*(?:\w+@[ \t]*)?\{")
_LABELLED_BLOCK = re.compile(r"\s*(?!default\b)(\w+)\s*:\s*\{")
_NEXT_NAME = re.compile(r"[?!]{0,2}\s*+\??\.(?!\.)\s*([A-Za-z_]\w*)")
_IN_ARGUMENTS = re.compile(r"[,(\[{]")
_BRACKET = re.compile(r"[(\[{}\])]")
_OMITTED = re.compile(r"\.\.\.|…|")


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    start: int
    parentheses: tuple[int, int] | None = None
    """The span inside them."""
    blocks: tuple[tuple[str | None, int], ...] = ()
    """The label and the opening brace of each trailing lambda."""

    @property
    def is_call(self) -> bool:
        return self.parentheses is not None or bool(self.blocks)


@dataclass(frozen=True, slots=True)
class Dialect:
    label: re.Pattern[str]
    """At the start of an argument, with the label as its group."""
    head: re.Pattern[str]
    """Ends where a name stands whose following brace opens a body, not a lambda."""
    labels_blocks: bool
    literals: Callable[[str], tuple[str, ...]]


class Code:
    def __init__(self, masked: str, text: str, closers: Mapping[int, int], dialect: Dialect) -> None:
        """`masked` is `text` without comments and strings' insides. `closers` leads past each bracket's partner."""
        self.masked = _TYPE_ARGUMENTS.sub(lambda found: " " * len(found[0]), masked)
        self.text = text
        self.closers = closers
        self._dialect = dialect
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", masked))]

    def line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def before(self, offset: int) -> str:
        """The line up to here."""
        return self.masked[max(self._line_starts[self.line(offset) - 1], offset - _LOOK_BACK) : offset]

    def chains(self) -> Iterator[list[Step]]:
        """Each chain once, those within arguments and lambdas too."""
        continued: set[int] = set()
        for found in _NAME.finditer(self.masked):
            if found.start() in continued:
                continue
            step, end = self._step(found[0], found.start(), found.start())
            chain = [step]
            while following := _NEXT_NAME.match(self.masked, end):
                continued.add(following.start(1))
                step, end = self._step(following[1], following.start(1), found.start())
                chain.append(step)
            yield chain

    def _step(self, name: str, start: int, chain_start: int) -> tuple[Step, int]:
        end, parentheses = start + len(name), None
        if (opening := _PARENTHESIS.match(self.masked, end)) and opening.end() - 1 in self.closers:
            end = self.closers[opening.end() - 1]
            parentheses = (opening.end(), end - 1)
        blocks: list[tuple[str | None, int]] = []
        block = (_BLOCK_AFTER_PARENTHESES if parentheses else _BLOCK).match(self.masked, end)
        if block and self._dialect.head.search(self.before(chain_start)):
            block = None
        while block:
            blocks.append((block[1] if blocks else None, block.end() - 1))
            end = self.closers.get(block.end() - 1, block.end())
            block = _LABELLED_BLOCK.match(self.masked, end) if self._dialect.labels_blocks else None
        return Step(name, start, parentheses, tuple(blocks)), end

    def call(self, step: Step) -> Call:
        arguments, spreads = [], False
        for start, end in self.pieces(step):
            labelled = self._dialect.label.match(self.masked, start, end)
            value = self.masked[labelled.end() if labelled else start : end].strip()
            if not labelled and _OMITTED.fullmatch(value):
                # A placeholder or a comment stands for arguments that were left out.
                spreads |= bool(value) or "/*" in self.text[start:end]
                continue
            line = self.line(end - len(self.masked[start:end].lstrip()))
            arguments.append(Argument(labelled[1] if labelled else None, line, self._dialect.literals(value)))
        arguments += [Argument(label, self.line(brace), trailing=True) for label, brace in step.blocks]
        return Call(tuple(arguments), spreads)

    def pieces(self, step: Step) -> Iterator[tuple[int, int]]:
        """The span of each argument within the parentheses."""
        if step.parentheses:
            start, end = step.parentheses
            position = start
            while found := _IN_ARGUMENTS.search(self.masked, position, end):
                position = self.closers.get(found.start(), found.end())
                if found[0] == ",":
                    yield start, found.start()
                    start = position
            yield start, end

    def unpaired(self) -> list[Mention]:
        """The first bracket without a partner."""
        paired = {*self.closers, *(end - 1 for end in self.closers.values())}
        lone = next((found for found in _BRACKET.finditer(self.masked) if found.start() not in paired), None)
        return [Mention(f"the code around an unmatched `{lone[0]}`", self.line(lone.start()))] if lone else []


def names_up_to_call(chain: list[Step]) -> list[Step]:
    """What follows a call is a member of its result, whose type is not known."""
    return chain[: next((at for at, step in enumerate(chain) if step.is_call), len(chain)) + 1]
