"""The reply of checkCode."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ds_catalog.check.findings import Finding, Report, Unchecked
from ds_indexer.plurals import counted
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, lines, some

_SHOWN_LINES = 12
"""Of one finding that recurs."""
_FIELDS = ("severity", "rule", "line", "message", "fix")


def check_reply(report: Report) -> Reply:
    def markdown() -> str:
        errors, warnings = ([f for f in report.findings if f.severity == each] for each in ("error", "warning"))
        return blocks(
            _verdict(report),
            _listed("Errors", errors),
            _listed("Warnings", warnings),
            lines("Not checked:", *(f"- {unchecked_text(each)}" for each in report.unchecked)) * bool(report.unchecked),
        )

    return Reply(
        markdown, lambda: report_data(report), "Fix the errors, then check again." * bool(report.count("error"))
    )


def report_data(report: Report) -> dict[str, Any]:
    return {
        "project": report.project,
        "findings": [{key: getattr(finding, key) for key in _FIELDS} for finding in report.findings],
        "unchecked": [asdict(each) for each in report.unchecked],
        "checked": report.checked,
    }


def finding_text(finding: Finding) -> str:
    return f"{finding.message}; {finding.fix}"


def unchecked_text(unchecked: Unchecked) -> str:
    return f"line {unchecked.line}: {unchecked.reason}" if unchecked.line else unchecked.reason


def _verdict(report: Report) -> str:
    if not report.checked and not report.findings:
        return f"Nothing was checked: no use of {report.project} was found in this code."
    found = f"{counted(report.count('error'), 'error')}, {counted(report.count('warning'), 'warning')}"
    partly = ", but not all could be checked" if report.unchecked else ""
    return f"Checked against {report.project}: {found}{partly}."


def _listed(title: str, findings: Sequence[Finding]) -> str:
    places: dict[str, list[str]] = {}
    for finding in findings:
        places.setdefault(f"{finding_text(finding)} [{finding.rule}]", []).append(str(finding.line))
    items = (f"- line{'s' * (len(at) > 1)} {some(at, _SHOWN_LINES)}: {text}" for text, at in places.items())
    return lines(f"{title}:", *items) if findings else ""
