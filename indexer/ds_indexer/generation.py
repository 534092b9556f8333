"""Writes the shards that changed, publishes the manifest, and removes the shards that it no longer names."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from ds_indexer.config import Config
from ds_indexer.currency import MANIFEST, Gate, published, settings_digest
from ds_indexer.embedding import load_encoder
from ds_indexer.errors import DsError
from ds_indexer.freshness import record_stamps
from ds_indexer.lexicon.axes import pattern_axes
from ds_indexer.lexicon.shard import lexicon_rows
from ds_indexer.manifest import FORMAT, Manifest, ModelInfo, Shard
from ds_indexer.model_check import is_same_model, model_info
from ds_indexer.parsing import ParsedProject
from ds_indexer.project_writer import write_project
from ds_indexer.report import ProjectReport
from ds_indexer.shard_writer import ShardWriter
from ds_indexer.state import Progress
from ds_indexer.store import Store


def publish_generation(
    config: Config,
    store: Store,
    projects: Iterable[ParsedProject],
    progress: Progress,
    rebuild: bool,
    ask_llm: bool,
    gate: Gate | None,
) -> list[ProjectReport]:
    previous = published(store)
    progress("Loading the model", 0, 0)
    writer = ShardWriter(store, load_encoder(config.model, config.folder), progress)
    same_model = previous is not None and is_same_model(previous.model, writer.encoder)
    reusable = previous if same_model and not rebuild else None
    model = model_info(config.model, writer.encoder)
    lexicon = _lexicon(writer, model, reusable.lexicon if reusable else None)

    progress("Parsing", 0, 0)
    # What is not read again, or fails, stays as it was.
    listed = {project.key for project in config.settings.projects}
    infos, settings, failures = (
        (_of(listed, previous.projects), _of(listed, previous.settings), _of(listed, previous.failures))
        if previous
        else ({}, {}, {})
    )
    old_vectors = set() if same_model else set(infos)
    reports, stamps = [], {}
    for found in projects:
        key, parsed = found.project.key, found.parsed
        settings[key], stamps[key] = settings_digest(config, found.project), parsed.stamps
        if parsed.failure:
            failures[key] = parsed.failure
            reports.append(ProjectReport(key, skipped=parsed.skipped, failure=parsed.failure))
        else:
            infos[key], report = write_project(config, found, writer, infos.get(key) if reusable else None, ask_llm)
            failures.pop(key, None)
            old_vectors.discard(key)
            reports.append(report)

    try:
        if old_vectors:
            causes = "; ".join(f"{key}: {failures.get(key, 'it was not read')}" for key in sorted(old_vectors))
            raise DsError(f"nothing was published, as a new model must embed every project again; {causes}")
        if infos:
            manifest = Manifest(FORMAT, model, lexicon, infos, settings, failures)
            if gate:
                with _refusal_stands(config, stamps):
                    gate(store, manifest)
            store.replace(MANIFEST, msgspec.json.encode(manifest))
    finally:
        # Asked afresh, since a write that timed out may have gone through.
        live = published(store)
        store.keep_only(live.shards() if live else ())
    record_stamps(config, stamps)
    return reports


@contextmanager
def _refusal_stands(config: Config, stamps: dict[str, dict[str, str]]) -> Iterator[None]:
    """Sources that a gate refused count as read, or the next search would publish them."""
    try:
        yield
    except DsError:
        record_stamps(config, stamps)
        raise


def _of[T](keys: set[str], table: dict[str, T]) -> dict[str, T]:
    return {key: value for key, value in table.items() if key in keys}


def _lexicon(writer: ShardWriter, model: ModelInfo, previous: Shard | None) -> Shard:
    rows = lexicon_rows()
    if previous and writer.is_current(previous, rows):
        return previous
    return writer.store.write(rows, pattern_axes(model, writer.encoder, writer.progress))
