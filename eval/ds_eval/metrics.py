"""Ranking metrics over component names, compared case-sensitively."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ds_eval.cases import Case


@dataclass(frozen=True, slots=True)
class Outcome:
    case: Case
    names: tuple[str, ...]
    confident: bool | None = None
    """None from a method that cannot tell."""


def case_metrics(names: Sequence[str], relevant: Sequence[str], k: int) -> dict[str, float]:
    """Relevance is binary, and a name that is listed twice counts once."""
    ranks = sorted(names.index(name) + 1 for name in set(relevant) & set(names[:k]))
    ideal = sum(1 / math.log2(rank + 1) for rank in range(1, min(len(set(relevant)), k) + 1))
    return {
        "hit@1": float(1 in ranks),
        f"hit@{k}": float(bool(ranks)),
        f"precision@{k}": len(ranks) / k,
        f"recall@{k}": len(ranks) / len(set(relevant)),
        "mrr": 1 / ranks[0] if ranks else 0.0,
        "ndcg": sum(1 / math.log2(rank + 1) for rank in ranks) / ideal,
    }


def summarize(outcomes: Sequence[Outcome], k: int) -> dict[str, float]:
    """Means over the needs that have an answer, and the share of each sort of need that was flagged as unsure."""
    present = [outcome for outcome in outcomes if outcome.case.relevant]
    absent = [outcome for outcome in outcomes if not outcome.case.relevant]
    rows = [case_metrics(outcome.names, outcome.case.relevant, k) for outcome in present]
    summary = {metric: fmean(row[metric] for row in rows) for metric in (rows[0] if rows else ())}
    for metric, group in (("present_flagged", present), ("absent_flagged", absent)):
        if verdicts := [not outcome.confident for outcome in group if outcome.confident is not None]:
            summary[metric] = fmean(verdicts)
    return {"cases": len(outcomes)} | {metric: round(value, 3) for metric, value in summary.items()}
