"""The eval command."""

from dataclasses import replace
from pathlib import Path

import click

from ds_cli.asking import ready_catalog
from ds_cli.options import json_option, minimum_option, project_option, source_options
from ds_cli.output import say, say_json


@click.command("eval")
@click.argument("cases", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("-k", "k", type=click.IntRange(1, 50), default=5, help="How many results count; 5 unless set.")
@click.option("--baselines", is_flag=True, help="Also run BM25, raw source and the published recipe.")
@click.option("--signals", is_flag=True, help="Also run with each ranking signal turned off.")
@click.option("--scenarios", "shipped", is_flag=True, help="Also run the built-in scenarios of tool choice.")
@click.option("--model", help="The LLM for scenarios; that of [describe] unless set.")
@click.option("--base-url", metavar="URL", help="Its OpenAI-compatible endpoint.")
@click.option("--api-key-env", metavar="NAME", help="The environment variable that holds its key.")
@click.option("--runs", type=click.IntRange(1, 100), default=1, help="How often each scenario runs; 1 unless set.")
@minimum_option
@project_option
@json_option
@source_options
def evaluate(
    cases: tuple[Path, ...],
    k: int,
    baselines: bool,
    signals: bool,
    shipped: bool,
    model: str | None,
    base_url: str | None,
    api_key_env: str | None,
    runs: int,
    minimums: tuple[str, ...],
    project: str | None,
    as_json: bool,
) -> None:
    """Score search, parsing and tool choice against files of cases."""
    if not cases and not shipped:
        raise click.UsageError("name files of cases, or pass --scenarios")
    from ds_eval.cases import Suite, read_suite
    from ds_eval.evaluation import evaluate, shortfalls
    from ds_eval.tables import report_text
    from ds_indexer.errors import DsError

    suite = read_suite(cases) if cases else Suite()
    catalog = ready_catalog()
    report = catalog.read(lambda index: evaluate(index, suite, project, k, baselines, signals))
    if shipped or suite.scenarios:
        import anyio

        from ds_eval.scenarios.running import chosen_llm, run_scenarios, shipped_scenarios

        scenarios = suite.scenarios + (shipped_scenarios(catalog.config) if shipped else [])
        llm = chosen_llm(catalog.config.settings.describe, model, base_url, api_key_env)
        report = replace(report, scenarios=anyio.run(run_scenarios, catalog.config, scenarios, llm, runs))
    failed = shortfalls(report, minimums)
    if as_json:
        say_json(report)
    else:
        say(report_text(report))
    if failed:
        raise DsError("; ".join(failed))
