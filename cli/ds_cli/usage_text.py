"""A usage report for the terminal."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from ds_indexer.plurals import counted
from ds_server.replies.markdown import blocks, lines, shortened, some
from ds_server.usage.report import Gap, Invented, UsageReport

_CELL = 60
_NEAREST = 3
_NAMES_PER_ROW = 4
"""Never used components are a plain list, so this many take the room of one row."""


def usage_text(report: UsageReport, limit: int) -> str:
    off = "" if report.recording else "Recording is off: the config has `record = false` under [usage]."
    period = "the last day" if report.days == 1 else f"the last {report.days} days"
    if not report.calls:
        return lines(f"No tool calls in {period}.", off or "They are recorded as agents use `ds-mcp serve`.")
    has_several = len({use.project for use in (*report.most_used, *report.never_used)}) > 1

    def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
        """Each row ends with its projects, which go without saying when there is one."""
        return _table([*head, "Project"], rows, limit) if has_several else _table(head, [r[:-1] for r in rows], limit)

    used = [(use.name, use.used, use.opened, use.offered, use.project) for use in report.most_used]
    gaps = [(gap.query, gap.count, _instead(gap), ", ".join(gap.projects)) for gap in report.gaps]
    other_gaps = [(gap.query, gap.tool, gap.count, ", ".join(gap.projects)) for gap in report.other_gaps]
    invented = [
        (each.name, _kind(each), each.count, each.nearest, ", ".join(each.projects)) for each in report.invented
    ]
    latency = [(each.tool, each.calls, each.errors, each.p50_ms, each.p95_ms) for each in report.latency]
    return blocks(
        lines(
            f"In {period}: {counted(report.calls, 'tool call')}, {report.errors} failed.",
            f"Searches: {report.searches}, for {counted(report.needs, 'need')}; "
            f"{report.unanswered} had no confident answer.",
            off,
        ),
        table(("Most used", "In code", "Opened", "Offered"), used),
        _never_used(report, limit),
        table(("Gaps", "Asked", "Offered instead"), gaps),
        table(("Other gaps", "Tool", "Asked"), other_gaps),
        table(("Invented names", "Kind", "Times", "Nearest"), invented),
        _table(("Latency", "Calls", "Failed", "p50, ms", "p95, ms"), latency, limit),
    )


def _kind(name: Invented) -> str:
    return f"{name.kind} of {name.owner}" if name.owner else name.kind


def _never_used(report: UsageReport, limit: int) -> str:
    names: dict[str, list[str]] = {}
    for use in report.never_used:
        names.setdefault(use.project, []).append(use.name)
    return lines(
        *(f"Never used in {key} ({len(each)}): {some(each, limit * _NAMES_PER_ROW)}" for key, each in names.items())
    )


def _instead(gap: Gap) -> str:
    return ", ".join([*dict.fromkeys(result.name for result in gap.nearest)][:_NEAREST])


def _table(head: Sequence[str], rows: Sequence[Sequence[object]], limit: int) -> str:
    if not rows:
        return ""
    cells = [head, *([shortened(str(value), _CELL) for value in row] for row in rows[:limit])]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    more = f"… {len(rows) - limit} more; raise --limit to see them" if len(rows) > limit else ""
    return lines(*(_row(row, widths) for row in cells), more)


def _row(cells: Iterable[str], widths: Iterable[int]) -> str:
    return "  ".join(map(set_cell_size, cells, widths, strict=True)).rstrip()
