"""Compares parsed components with what a compiler, or a labeller, lists."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ds_parsers.model import Component

_NOT_COMPARED = frozenset({"children", "ref", "key"})
"""React passes these itself, and type checkers disagree on whether they are props."""


@dataclass(frozen=True, slots=True)
class ApiScore:
    metrics: dict[str, float]
    missing: list[str]
    unlisted: list[str]
    """Offered, but not in the cases: wrong, unless the cases are a sample or leave out an entry point."""
    missing_params: dict[str, list[str]]
    extra_params: dict[str, list[str]]


def score_api(components: Iterable[Component], truth: Mapping[str, set[str]]) -> ApiScore:
    """Parameter recall and precision are over all parameters of the components found."""
    parsed = {c.name: {p.name for s in c.signatures for p in s.params} - _NOT_COMPARED for c in components}
    both = {name: (params - _NOT_COMPARED, parsed[name]) for name, params in truth.items() if name in parsed}
    right = sum(len(wanted & got) for wanted, got in both.values())
    return ApiScore(
        metrics={
            "cases": len(truth),
            "found": _share(len(both), len(truth)),
            "param_recall": _share(right, sum(len(wanted) for wanted, _ in both.values())),
            "param_precision": _share(right, sum(len(got) for _, got in both.values())),
        },
        missing=sorted(truth.keys() - parsed.keys()),
        unlisted=sorted(parsed.keys() - truth.keys()),
        missing_params={name: sorted(wanted - got) for name, (wanted, got) in both.items() if wanted - got},
        extra_params={name: sorted(got - wanted) for name, (wanted, got) in both.items() if got - wanted},
    )


def _share(part: int, whole: int) -> float:
    return round(part / whole, 4) if whole else 1.0
