"""Writes the shards that changed, publishes the manifest, and removes the shards that it no longer names."""

from collections.abc import Iterable

from ds_indexer.config import Config
from ds_indexer.currency import published, settings_digests
from ds_indexer.embedding import load_encoder
from ds_indexer.lexicon.axes import pattern_axes
from ds_indexer.lexicon.shard import lexicon_rows
from ds_indexer.manifest import FORMAT, Manifest, ModelInfo, Shard, publish
from ds_indexer.model_check import is_same_model, model_info
from ds_indexer.parsing import ParsedProject
from ds_indexer.project_writer import write_project
from ds_indexer.report import ProjectReport
from ds_indexer.shard_writer import ShardWriter
from ds_indexer.state import Progress
from ds_indexer.store import Store


def publish_generation(
    config: Config, projects: Iterable[ParsedProject], progress: Progress, rebuild: bool, ask_llm: bool
) -> list[ProjectReport]:
    previous = published(config)
    progress("Loading the model", 0, 0)
    writer = ShardWriter(Store(config.state), load_encoder(config.model, config.folder), progress)
    same_model = previous is not None and is_same_model(previous.model, writer.encoder)
    reusable = previous if same_model and not rebuild else None
    model = model_info(config.model, writer.encoder)
    lexicon = _lexicon(writer, model, reusable.lexicon if reusable else None)

    progress("Parsing", 0, 0)
    infos, reports = {}, []
    last_good = previous.projects if previous else {}
    for found in projects:
        key = found.project.key
        if found.parsed.failure:
            reports.append(ProjectReport(key, skipped=found.parsed.skipped, failure=found.parsed.failure))
            if key in last_good:
                infos[key] = last_good[key]
        else:
            infos[key], report = write_project(config, found, writer, last_good.get(key) if reusable else None, ask_llm)
            reports.append(report)

    failures = {report.project: report.failure for report in reports if report.failure}
    # A failed project's old vectors cannot join a new model's, so then the whole old index stays.
    live = previous
    if infos and (same_model or not failures.keys() & last_good.keys()):
        live = Manifest(FORMAT, model, lexicon, infos, settings_digests(config), failures)
        publish(config.state, live)
    writer.store.keep_only(live.shards() if live else ())
    return reports


def _lexicon(writer: ShardWriter, model: ModelInfo, previous: Shard | None) -> Shard:
    rows = lexicon_rows()
    if previous and writer.is_current(previous, rows):
        return previous
    return writer.store.write(rows, pattern_axes(model, writer.encoder, writer.progress))
