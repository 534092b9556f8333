"""Whether the store answers, and whether its index is whole and up to date."""

from collections.abc import Iterator

import numpy as np

from ds_cli.doctor.diagnosis import Diagnosis, explained
from ds_indexer.config import Config, ProjectConfig
from ds_indexer.currency import MANIFEST, unindexed
from ds_indexer.embedding import Encoder
from ds_indexer.errors import DsError
from ds_indexer.freshness import changed_projects
from ds_indexer.manifest import Manifest, decode_manifest
from ds_indexer.model_check import is_same_model
from ds_indexer.plurals import counted
from ds_indexer.sources import newest_commit
from ds_indexer.store import Store, open_store
from ds_server.access import read_tokens

_INDEX = "run `ds-mcp index`"


def check_index(config: Config, encoder: Encoder | None) -> Iterator[Diagnosis]:
    try:
        store = open_store(config)
        data = store.read(MANIFEST)
    except DsError as error:
        fix = "start the Chroma server, or correct `url` and `headers` under [store]"
        yield Diagnosis("problem", "store", str(error), fix)
        return
    yield Diagnosis("ok", "store", "the Chroma server answers" if config.settings.store.url else str(config.state))
    try:
        read_tokens(store)
    except DsError as error:
        yield explained("access tokens", error, "restore tokens.json")
    if data is None:
        yield Diagnosis("problem", "index", "there is none", _INDEX)
        return
    try:
        manifest = decode_manifest(data)
        for shard in manifest.all_shards():
            store.verify(shard, np.array(manifest.model.probe, dtype=np.float32))
    except DsError as error:
        yield explained("index", error, _INDEX)
        return
    if encoder and not is_same_model(manifest.model, encoder):
        yield Diagnosis("problem", "index", f'it was built with another model ("{manifest.model.name}")', _INDEX)
        return
    yield Diagnosis("ok", "index", "every shard is whole")
    yield from _projects(config, store, manifest)


def _projects(config: Config, store: Store, manifest: Manifest) -> Iterator[Diagnosis]:
    untried = unindexed(config, store)
    # A shared index is built from some other machine's files.
    edited = changed_projects(config)
    for project in config.settings.projects:
        subject, info = f"project {project.key}", manifest.projects.get(project.key)
        if project.key in manifest.failures and project.key not in untried:
            failure = manifest.failures[project.key]
            yield Diagnosis("problem", subject, f"its last indexing failed: {failure}", f"correct that and {_INDEX}")
        elif info is None:
            yield Diagnosis("problem", subject, "it is not indexed", _INDEX)
        elif project.key in untried:
            yield Diagnosis("problem", subject, "stale: its settings changed after it was indexed", _INDEX)
        elif project.key in edited:
            yield Diagnosis("problem", subject, "stale: its files, or ds-mcp, changed after it was indexed", _INDEX)
        elif behind := _behind(config, project, info.commit):
            yield behind
        else:
            found = ", ".join(counted(count, kind.removesuffix("s")) for kind, count in info.counts().items())
            yield Diagnosis("ok", subject, f"{found}; indexed {info.indexed_at}")
        if info and info.skipped:
            first = f"{info.skipped[0].file} {info.skipped[0].reason}"
            message = f"{len(info.skipped)} skipped, such as: {first}"
            yield Diagnosis("note", subject, message, "`ds-mcp index --json` lists all; correct or `exclude` them")


def _behind(config: Config, project: ProjectConfig, commit: str) -> Diagnosis | None:
    try:
        newest = newest_commit(config, project)
    except DsError as error:
        return Diagnosis("problem", f"project {project.key}", str(error), "check `git`, `ref` and the credentials")
    if newest in (None, commit):
        return None
    message = f"stale: {commit[:10]} is indexed, and the repository has moved on"
    return Diagnosis("problem", f"project {project.key}", message, _INDEX)
