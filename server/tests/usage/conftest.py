import shutil
import time
from dataclasses import replace

import pytest

from ds_catalog.catalog import Catalog
from ds_indexer.tables.usage import UsageConfig
from ds_server.usage.calls import SEARCH, Call, Named, Need, Observation
from ds_server.usage.report import usage_report


@pytest.fixture
def fresh(harbor, tmp_path):
    """Harbor with its index and no record, and the given [usage] keys."""
    state = shutil.copytree(harbor.state, tmp_path / "état #1", ignore=shutil.ignore_patterns("usage.*"))

    def config(**keys):
        return replace(harbor, state=state, settings=harbor.settings.model_copy(update={"usage": UsageConfig(**keys)}))

    return config


@pytest.fixture
def report():
    def read(config, scope=None, **options):
        return Catalog(config).read(lambda index: usage_report(config, index, **options), scope)

    return read


@pytest.fixture
def call():
    """A search if it has a query, and otherwise a call that opened or used components."""

    def make(query="", results=(), *, ago=0, caller="a", project="harbor-web", seconds=0.001, sure=True, **taken):
        def named(names):
            return tuple(Named(project, name) for name in names)

        needs = (Need(query, sure and bool(results), named(results)),) if query else ()
        seen = Observation((project,), needs, **{key: named(names) for key, names in taken.items()})
        return Call(time.time() - ago, caller, SEARCH if query else "checkCode", seconds, False, seen)

    return make
