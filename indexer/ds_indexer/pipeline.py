"""One indexing run: lock, parse, write the shards that changed, publish, clean up."""

import hashlib
from collections.abc import Iterable

from ds_indexer.config import Config, ProjectConfig
from ds_indexer.embedding import load_encoder
from ds_indexer.lexicon.axes import pattern_axes
from ds_indexer.lexicon.shard import lexicon_rows
from ds_indexer.manifest import (
    FORMAT,
    DamagedIndex,
    Manifest,
    ModelInfo,
    Shard,
    decode_manifest,
    manifest_bytes,
    publish,
)
from ds_indexer.model_check import is_same_model, model_info
from ds_indexer.parsing import ParsedProject, parsing
from ds_indexer.project_writer import write_project
from ds_indexer.report import ProjectReport
from ds_indexer.shard_writer import ShardWriter
from ds_indexer.sources import checkout_folder
from ds_indexer.state import Progress, remove_others, writing
from ds_indexer.store import Store


def build_index(
    config: Config, progress: Progress = lambda *_: None, *, rebuild: bool = False, ask_llm: bool = False
) -> list[ProjectReport]:
    """A project that fails keeps its last good index; the others are published all the same."""
    with writing(config.state, progress), parsing(config) as projects:
        return _publish_generation(config, projects, progress, rebuild, ask_llm)


def is_indexed(config: Config) -> bool:
    """Whether there is an index made from this config. The sources may have changed since."""
    manifest = _previous(config)
    return (
        manifest is not None
        and manifest.model.name == config.model
        and all(
            manifest.settings.get(project.key) == _settings_digest(project, config)
            for project in config.settings.projects
        )
    )


def _settings_digest(project: ProjectConfig, config: Config) -> str:
    settings = project.model_dump_json(exclude_defaults=True) + config.settings.describe.method
    return hashlib.sha256(settings.encode()).hexdigest()


def _publish_generation(
    config: Config, projects: Iterable[ParsedProject], progress: Progress, rebuild: bool, ask_llm: bool
) -> list[ProjectReport]:
    previous = _previous(config)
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
        settings = {project.key: _settings_digest(project, config) for project in config.settings.projects}
        live = Manifest(FORMAT, model, lexicon, infos, settings, failures)
        publish(config.state, live)
    writer.store.keep_only(live.shards() if live else ())
    checkouts = {checkout_folder(config, project).name for project in config.settings.projects if project.git}
    remove_others(config.state / "sources", checkouts)
    return reports


def _lexicon(writer: ShardWriter, model: ModelInfo, previous: Shard | None) -> Shard:
    rows = lexicon_rows()
    if previous and writer.is_current(previous, rows):
        return previous
    return writer.store.write(rows, pattern_axes(model, writer.encoder, writer.progress))


def _previous(config: Config) -> Manifest | None:
    data = manifest_bytes(config.state)
    try:
        return None if data is None else decode_manifest(data)
    except DamagedIndex:
        return None
