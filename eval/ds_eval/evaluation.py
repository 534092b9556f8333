"""Runs a suite of cases against an index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ds_catalog.catalog import Snapshot
from ds_catalog.project import Project
from ds_catalog.search.results import search
from ds_catalog.search.weights import Weights
from ds_eval.api import ApiScore, score_api
from ds_eval.baselines import BASELINES
from ds_eval.cases import Case, Suite
from ds_eval.metrics import Outcome, summarize
from ds_eval.scenarios.rules import ScenarioReport
from ds_indexer.errors import DsError, suggest
from ds_parsers.model import Component

Summary = dict[str, float]
_Located = Sequence[tuple[Project, Case]]

_OTHER_LANGUAGES = ("ru", "ko")


@dataclass(frozen=True, slots=True)
class Report:
    k: int
    overall: Summary = field(default_factory=dict)
    by_language: dict[str, Summary] = field(default_factory=dict)
    by_kind: dict[str, Summary] = field(default_factory=dict)
    by_system: dict[str, Summary] = field(default_factory=dict)
    baselines: dict[str, Summary] = field(default_factory=dict)
    without: dict[str, Summary] = field(default_factory=dict)
    """The English cases with each signal turned off."""
    misses: list[Outcome] = field(default_factory=list)
    unknown_names: list[str] = field(default_factory=list)
    """Names that the cases call relevant and the index does not have."""
    api: dict[str, ApiScore] = field(default_factory=dict)
    scenarios: ScenarioReport | None = None


def evaluate(index: Snapshot, suite: Suite, project: str | None, k: int, baselines: bool, signals: bool) -> Report:
    def project_of(stem: str, named: str = "") -> Project:
        listed = stem in index.failures or any(stem == known.config.id for known in index.projects)
        return index.one(named or project or (stem if listed else None))

    cases = [(project_of(stem, case.project), case) for stem, listed in suite.searches.items() for case in listed]
    cases = [(found, replace(case, project=found.key)) for found, case in cases]
    english = [(found, case) for found, case in cases if _language(case) == "English"]
    outcomes = _run(index, cases, k, Weights())
    turned_off = {signal.name: Weights(**{signal.name: 0}) for signal in fields(Weights) if signals}
    return Report(
        k=k,
        overall=summarize(outcomes, k) if outcomes else {},
        by_language=_grouped(outcomes, k, _language),
        by_kind=_grouped(outcomes, k, lambda case: case.kind),
        by_system=_grouped(outcomes, k, lambda case: f"{case.project}, {_language(case)}"),
        baselines=_baselines(cases, k) if baselines else {},
        without={name: summarize(_run(index, english, k, weights), k) for name, weights in turned_off.items()},
        misses=[outcome for outcome in outcomes if _is_miss(outcome)],
        unknown_names=sorted({f"{p.key}:{n}" for p, case in cases for n in case.relevant if n not in p.by_name}),
        api={stem: score_api(_preferred(project_of(stem)), truth) for stem, truth in suite.apis.items()},
    )


def shortfalls(report: Report, minimums: Sequence[str]) -> list[str]:
    """A search metric is held over all cases, and an API metric in every system."""
    measured = {"all cases": report.overall} | {name: score.metrics for name, score in report.api.items()}
    if report.scenarios:
        measured["the scenarios"] = {"pass_rate": report.scenarios.pass_rate}
    failed = []
    for minimum in minimums:
        metric, _, value = (part.strip() for part in minimum.lower().partition("="))
        values = {where: summary[metric] for where, summary in measured.items() if metric in summary}
        if not values:
            known = dict.fromkeys(name for summary in measured.values() for name in summary)
            raise DsError(f'--min: there is no metric "{metric}" for these cases; {suggest(metric, known)}')
        if not value.replace(".", "", 1).isdecimal():
            raise DsError(f"--min: write {metric}=NUMBER, as in {metric}=0.9")
        failed += [
            f"{metric} is {got} in {where}, below {value}" for where, got in values.items() if got < float(value)
        ]
    return failed


def _preferred(project: Project) -> list[Component]:
    return [project.complete(entries[0].component) for entries in project.by_name.values()]


def _run(index: Snapshot, cases: _Located, k: int, weights: Weights) -> list[Outcome]:
    outcomes = []
    for project, case in cases:
        answers = search(index, [project], case.query, case.context, k, weights)
        names = tuple(hit.found.entry.component.name for answer in answers for hit in answer.hits)
        outcomes.append(Outcome(case, names[:k], all(answer.confident for answer in answers)))
    return outcomes


def _baselines(cases: _Located, k: int) -> dict[str, Summary]:
    summaries: dict[str, Summary] = {}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, prepare in BASELINES.items():
            searchers = {project: prepare(project, Path(scratch)) for project in {project for project, _ in cases}}
            outcomes = [Outcome(case, tuple(searchers[project](case.query, k))) for project, case in cases]
            summaries |= {f"{name}, {group}": row for group, row in _grouped(outcomes, k, _language).items()}
    return summaries


def _grouped(outcomes: Sequence[Outcome], k: int, key: Callable[[Case], str]) -> dict[str, Summary]:
    groups = sorted({key(outcome.case) for outcome in outcomes})
    return {group: summarize([outcome for outcome in outcomes if key(outcome.case) == group], k) for group in groups}


def _language(case: Case) -> str:
    return "ru and ko" if case.kind in _OTHER_LANGUAGES else "English"


def _is_miss(outcome: Outcome) -> bool:
    return not set(outcome.case.relevant) & set(outcome.names) if outcome.case.relevant else bool(outcome.confident)
