"""The eval command."""

from pathlib import Path

import click

from ds_cli.asking import ready_catalog
from ds_cli.options import json_option, minimum_option, project_option, source_options
from ds_cli.output import say, say_json


@click.command("eval")
@click.argument("cases", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("-k", "k", type=click.IntRange(1, 50), default=5, help="How many results count; 5 unless set.")
@click.option("--baselines", is_flag=True, help="Also run BM25, raw source and the published recipe.")
@click.option("--signals", is_flag=True, help="Also run with each ranking signal turned off.")
@minimum_option
@project_option
@json_option
@source_options
def evaluate(
    cases: tuple[Path, ...],
    k: int,
    baselines: bool,
    signals: bool,
    minimums: tuple[str, ...],
    project: str | None,
    as_json: bool,
) -> None:
    """Score search and parsing against files of cases."""
    from ds_eval.cases import read_suite
    from ds_eval.evaluation import evaluate, shortfalls
    from ds_eval.tables import report_text
    from ds_indexer.errors import DsError

    suite = read_suite(cases)
    report = ready_catalog().read(lambda index: evaluate(index, suite, project, k, baselines, signals))
    failed = shortfalls(report, minimums)
    if as_json:
        say_json(report)
    else:
        say(report_text(report))
    if failed:
        raise DsError("; ".join(failed))
