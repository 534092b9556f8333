"""ds-mcp check."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ds_cli.asking import ready_catalog
from ds_cli.options import project_option, source_options
from ds_cli.output import say, say_json
from ds_indexer.plurals import counted

if TYPE_CHECKING:
    from ds_catalog.catalog import Snapshot
    from ds_catalog.check.findings import Report

_MAX_BYTES_PER_CHARACTER = 4


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--format", "form", type=click.Choice(["text", "json", "sarif"]), default="text", help="text unless set.")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("--strict", is_flag=True, help="Fail on warnings and on code that could not be checked, too.")
@project_option
@source_options
def check(paths: tuple[Path, ...], form: str, as_json: bool, strict: bool, project: str | None) -> None:
    """Check app code against the design system. Exits with 1 if there are errors."""
    from ds_cli.sarif import sarif
    from ds_server.replies.check import report_data

    reports = ready_catalog().read(lambda index: _reports(index, project, paths))
    if as_json or form == "json":
        say_json({"files": [{"file": name, **report_data(report)} for name, report in reports.items()]})
    elif form == "sarif":
        say_json(sarif(reports))
    else:
        say("\n".join(_text(reports)))
    if any(report.count("error") or (strict and (report.findings or report.unchecked)) for report in reports.values()):
        raise click.exceptions.Exit(1)


def _reports(index: Snapshot, project: str | None, paths: Sequence[Path]) -> dict[str, Report]:
    from ds_catalog.check.checking import MAX_CODE_CHARACTERS, check_files
    from ds_catalog.check.findings import Report, Unchecked
    from ds_indexer.errors import DsError
    from ds_parsers.text_files import Unreadable, text_of
    from ds_parsers.walk import walk

    suffixes = tuple(dict.fromkeys(suffix for each in index.select(project) for suffix in each.platform.suffixes))
    texts, lost = {}, {}

    def skip(path: Path, reason: str) -> None:
        lost[_shown(path)] = Report(None, unchecked=(Unchecked(f"it {reason}"),))

    for path in paths:
        below = (each for each in walk(path.resolve(), skip) if each.name.lower().endswith(suffixes))
        for file in below if path.is_dir() else [path]:
            try:
                texts[_shown(file)] = text_of(file, MAX_CODE_CHARACTERS * _MAX_BYTES_PER_CHARACTER)
            except Unreadable as error:
                skip(file, str(error))
    if not texts and not lost:
        raise DsError(f"there is no {' '.join(suffixes)} file in {', '.join(map(str, paths))}")
    return check_files(index, project, texts) | lost


def _shown(path: Path) -> str:
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _text(reports: Mapping[str, Report]) -> Iterator[str]:
    from ds_server.replies.check import finding_text

    for name, report in reports.items():
        for finding in sorted(report.findings, key=lambda finding: finding.line):
            yield f"{name}:{finding.line}: {finding.severity}: {finding_text(finding)} [{finding.rule}]"
        for each in report.unchecked:
            yield f"{name}{f':{each.line}' if each.line else ''}: not checked: {each.reason}"
    everything = reports.values()
    using = [report for report in everything if report.checked or report.findings]
    against = ", ".join(dict.fromkeys(report.project or "" for report in using)) or "the design system"
    errors, warnings = (sum(report.count(each) for report in everything) for each in ("error", "warning"))
    partly = sum(bool(report.unchecked) for report in everything)
    yield (
        f"{counted(errors, 'error')}, {counted(warnings, 'warning')}; "
        f"{against} checked in {len(using)} of {counted(len(reports), 'file')}"
        + (f"; {partly} not fully checked" if partly else "")
    )
