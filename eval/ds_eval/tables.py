"""An evaluation report as Markdown."""

from collections.abc import Mapping

from ds_eval.api import ApiScore
from ds_eval.evaluation import Report
from ds_eval.metrics import Outcome
from ds_eval.scenarios.rules import ScenarioReport
from ds_server.replies.markdown import blocks, lines, some

_LISTED = 12


def report_text(report: Report) -> str:
    everything = {"all": report.overall} if len(report.by_language) > 1 else {}
    return blocks(
        table("Search", report.by_language | everything),
        table("Baseline", report.baselines),
        table("Kind", report.by_kind),
        table("System", report.by_system),
        table("English, without", report.without),
        lines("Misses:", *map(_miss, report.misses)) if report.misses else "",
        f"In the cases but not in the index: {some(report.unknown_names, _LISTED)}" if report.unknown_names else "",
        table("API", {name: score.metrics for name, score in report.api.items()}),
        *(_api_faults(name, score) for name, score in report.api.items()),
        _scenarios(report.scenarios) if report.scenarios else "",
    )


def table(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    if not rows:
        return ""
    columns = list(dict.fromkeys(column for row in sorted(rows.values(), key=len, reverse=True) for column in row))
    cells = [[title, *columns], *([name, *(_number(row.get(c)) for c in columns)] for name, row in rows.items())]
    widths = [max(len(row[column]) for row in cells) for column in range(len(columns) + 1)]
    cells.insert(1, ["-" * width for width in widths])
    return lines(*(f"| {' | '.join(map(str.ljust, row, widths, strict=True))} |" for row in cells))


def _number(value: float | None) -> str:
    return "" if value is None else str(value) if isinstance(value, int) else f"{value:.3f}"


def _miss(outcome: Outcome) -> str:
    wanted = ", ".join(outcome.case.relevant[:3]) or "no confident answer"
    return (
        f'- {outcome.case.project}: "{outcome.case.query}" wants {wanted}; got {", ".join(outcome.names) or "nothing"}'
    )


def _api_faults(name: str, score: ApiScore) -> str:
    faults = {
        "not found": score.missing,
        "not in the cases": score.unlisted,
        "parameters missing": [
            f"{owner}.{param}" for owner, params in score.missing_params.items() for param in params
        ],
        "parameters extra": [f"{owner}.{param}" for owner, params in score.extra_params.items() for param in params],
    }
    return lines(*(f"- {name}, {fault}: {some(names, _LISTED)}" for fault, names in faults.items() if names))


def _scenarios(report: ScenarioReport) -> str:
    failed = [attempt for attempt in report.attempts if not attempt.passed]
    passed = f"{len(report.attempts) - len(failed)} of {len(report.attempts)}"
    return lines(
        f"Scenarios with {report.model}: pass_rate {report.pass_rate:.3f} ({passed})",
        *(
            f"- {each.id}: {'; '.join(each.faults)}. Calls: {', '.join(call.tool for call in each.calls) or 'none'}"
            for each in failed
        ),
    )
