"""Scores a new generation of the index before it is published."""

from collections.abc import Sequence
from pathlib import Path

from ds_catalog.snapshot import Generation, Snapshot
from ds_eval.cases import read_suite
from ds_eval.evaluation import evaluate, shortfalls
from ds_eval.tables import report_text
from ds_indexer.config import Config
from ds_indexer.currency import Gate
from ds_indexer.errors import DsError
from ds_indexer.manifest import Manifest
from ds_indexer.store import Store


def search_gate(config: Config, cases: Sequence[Path], minimums: Sequence[str]) -> Gate:
    suite = read_suite(cases)

    def gate(store: Store, manifest: Manifest) -> None:
        index = Snapshot(Generation(config, store, manifest), scope=None)
        report = evaluate(index, suite, project=None, k=5, baselines=False, signals=False)
        if failed := shortfalls(report, minimums):
            raise DsError(f"the new index was not published: {'; '.join(failed)}\n\n{report_text(report)}")

    return gate
