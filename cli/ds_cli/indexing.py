"""The commands that write: index and describe."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ds_cli.options import current_config, json_option, minimum_option, source_options
from ds_cli.output import progress_bar, say, say_json
from ds_indexer.plurals import counted

if TYPE_CHECKING:
    from ds_indexer.describe.accounts import DescribeReport
    from ds_indexer.report import ProjectReport

_LISTED = 15


@click.command()
@click.option("--rebuild", is_flag=True, help="Embed everything again.")
@click.option(
    "--gate",
    "cases",
    multiple=True,
    metavar="CASES",
    type=click.Path(exists=True, path_type=Path),
    help="Publish only if these cases meet --min.",
)
@minimum_option
@json_option
@source_options
def index(rebuild: bool, cases: tuple[Path, ...], minimums: tuple[str, ...], as_json: bool) -> None:
    """Bring the index up to date with the sources."""
    if bool(cases) != bool(minimums):
        raise click.UsageError("--gate and --min go together")
    started = time.monotonic()
    config = current_config()
    from ds_indexer.errors import DsError
    from ds_indexer.pipeline import build_index

    gate = None
    if cases:
        from ds_eval.gate import search_gate

        gate = search_gate(config, cases, minimums)
    with progress_bar() as progress:
        reports = build_index(config, progress, rebuild=rebuild, ask_llm=True, gate=gate)
    seconds = round(time.monotonic() - started, 1)
    where = "the store" if config.settings.store.url else str(config.state)
    failures = [f"{report.project}: {report.failure}" for report in reports if report.failure]
    if as_json:
        say_json({"projects": reports, "index": where, "seconds": seconds})
    else:
        for report in reports:
            if not report.failure:
                _say_found(report)
        if not failures:
            say(f"Indexed in {seconds} s, into {where}")
    if failures:
        raise DsError("\n".join(failures))


@click.command()
@click.option("--dry-run", is_flag=True, help="Count the calls and tokens; ask nothing and write nothing.")
@json_option
@source_options
def describe(dry_run: bool, as_json: bool) -> None:
    """Have an LLM describe new and changed components, in a file to review."""
    config = current_config()
    from ds_indexer.describe.accounts import describe_all

    with progress_bar() as progress:
        reports = describe_all(config, progress, dry_run=dry_run)
    if as_json:
        say_json({"projects": reports, "file": config.settings.describe.file})
    else:
        for report in reports:
            _say_described(report, dry_run, config.settings.describe.file)
    # A few failures fall back to the template; nothing but failures means that the endpoint is wrong.
    if any(report.error or 0 < report.calls == len(report.failures) for report in reports):
        raise SystemExit(1)


def _say_found(report: ProjectReport) -> None:
    found = ", ".join(counted(count, kind.removesuffix("s")) for kind, count in report.counts.items())
    changes = report.changes
    say(f"{report.project} ({report.platform}): {found}")
    say(
        f"  components: {len(changes.added)} added, {len(changes.changed)} changed, {len(changes.removed)} removed; "
        f"{counted(report.embedded, 'text')} embedded"
    )
    _say_some([f"skipped: {skipped.file} {skipped.reason}" for skipped in report.skipped])
    _say_some([f"note: {note}" for note in report.notes])


def _say_described(report: DescribeReport, dry_run: bool, file: str) -> None:
    if report.error:
        say(f"{report.project}: {report.error}")
    elif dry_run:
        say(
            f"{report.project}: {counted(report.calls, 'call')} to make, with about {report.estimated_input_tokens} "
            f"input and {report.estimated_output_tokens} output tokens; {report.kept} already described"
        )
    else:
        written = report.calls - len(report.failures)
        say(f"{report.project}: {written} described, {report.kept} kept, {len(report.failures)} failed, in {file}")
    _say_some([f"{name} keeps the template: {cause}" for name, cause in report.failures.items()])
    _say_some([f"{name} changed after its description was edited; review it" for name in report.to_review])


def _say_some(lines: list[str]) -> None:
    for line in lines[:_LISTED]:
        say(f"  {line}")
    if len(lines) > _LISTED:
        say(f"  and {len(lines) - _LISTED} more; --json lists all")
