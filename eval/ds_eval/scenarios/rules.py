"""What a scenario is, and how a model's calls are judged against it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key would otherwise be a rule that cannot fail."""


class Rule(_Row, frozen=True):
    field: str
    rule: Literal["exists", "contains", "one_of"]
    expected: Any = None

    def __post_init__(self) -> None:
        if self.rule == "contains" and not (isinstance(self.expected, str) and self.expected):
            raise ValueError('"contains" needs a text as "expected"')
        if self.rule == "one_of" and not (isinstance(self.expected, list) and self.expected):
            raise ValueError('"one_of" needs a list as "expected"')

    def holds(self, arguments: dict[str, Any]) -> bool:
        value = arguments.get(self.field)
        if self.rule == "one_of":
            return any(item in self.expected for item in (value if isinstance(value, list) else [value]))
        if value in (None, "", [], {}):
            return False
        return self.rule == "exists" or self.expected.casefold() in _text(value).casefold()

    def __str__(self) -> str:
        return f"{self.field} {self.rule}" + ("" if self.rule == "exists" else f" {_text(self.expected)}")


class Expected(_Row, frozen=True):
    name: str
    param_assertions: tuple[Rule, ...] = ()


class Scenario(_Row, frozen=True):
    id: str
    user_input: str
    expected_tools: tuple[Expected, ...] = ()
    forbidden_tools: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.expected_tools and not self.forbidden_tools:
            raise ValueError('needs "expected_tools" or "forbidden_tools"')


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Attempt:
    id: str
    passed: bool
    faults: tuple[str, ...]
    calls: tuple[Call, ...] = ()


@dataclass(frozen=True, slots=True)
class ScenarioReport:
    model: str
    pass_rate: float
    attempts: Sequence[Attempt]


def faults(scenario: Scenario, calls: Sequence[Call]) -> Iterator[str]:
    """An expected tool needs one call that meets all of its rules; order does not matter."""
    for expected in scenario.expected_tools:
        tries = [call.arguments for call in calls if call.tool == expected.name]
        broken = [[rule for rule in expected.param_assertions if not rule.holds(arguments)] for arguments in tries]
        if not tries:
            yield f"{expected.name} was not called"
        elif nearest := min(broken, key=len):
            yield f"{expected.name} was called, but not so that {' and '.join(map(str, nearest))}"
    for tool in scenario.forbidden_tools:
        if any(call.tool == tool for call in calls):
            yield f"{tool} is forbidden and was called"


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
