"""Describes one parsed project and writes its shards."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from ds_indexer.config import Config
from ds_indexer.describe.accounts import accounts_for
from ds_indexer.describe.template import describe
from ds_indexer.entry import Entry
from ds_indexer.errors import nearest
from ds_indexer.manifest import ProjectInfo
from ds_indexer.parsing import ParsedProject
from ds_indexer.report import Changes, ProjectReport, compare
from ds_indexer.rows import library_rows
from ds_indexer.shard_writer import ShardWriter
from ds_parsers.model import Component


def write_project(
    config: Config, found: ParsedProject, writer: ShardWriter, previous: ProjectInfo | None, ask_llm: bool
) -> tuple[ProjectInfo, ProjectReport]:
    project, parsed, library = found.project, found.parsed, found.parsed.library
    accounts, notes = accounts_for(config, found, writer.progress, ask_llm)
    rows = library_rows(library, describe(library, project.aliases, accounts))
    written = {
        kind: writer.update(f"{project.key} {kind}", rows[kind], previous.shards.get(kind) if previous else None)
        for kind in rows
        if rows[kind]
    }
    changes = Changes()
    if (replaced := written["components"].replaced) is not None:
        changes = compare(_components(replaced), library.components)
    info = ProjectInfo(
        key=project.key,
        platform=parsed.platform,
        package=library.package,
        commit=found.commit,
        indexed_at=datetime.now(UTC).isoformat(timespec="seconds"),
        shards={kind: result.shard for kind, result in written.items()},
        skipped=parsed.skipped,
    )
    report = ProjectReport(
        project=project.key,
        platform=parsed.platform,
        counts=info.counts(),
        changes=changes,
        embedded=sum(result.embedded for kind, result in written.items() if kind in info.counts()),
        skipped=parsed.skipped,
        notes=(*notes, *_unknown_aliases(found)),
    )
    return info, report


def _components(records: Sequence[str]) -> list[Component]:
    try:
        return [msgspec.json.decode(record, type=Entry).component for record in records]
    except msgspec.DecodeError:
        return []  # Damaged, and replaced by now.


def _unknown_aliases(found: ParsedProject) -> list[str]:
    names = {component.name: None for component in found.parsed.library.components}
    return [
        f'aliases: there is no component "{name}"' + "".join(f'; did you mean "{x}"?' for x in nearest(name, names))
        for name in found.project.aliases
        if name not in names
    ]
