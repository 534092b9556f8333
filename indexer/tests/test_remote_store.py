import threading

import httpx
import pytest

from ds_catalog.catalog import Catalog, open_catalog
from ds_indexer.errors import DsError, StoreUnavailable
from ds_indexer.pipeline import build_index
from ds_indexer.store import lease, open_store

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}


def names(config):
    return Catalog(config).read(lambda index: sorted(index.one(None).by_name))


def silently(*_):
    pass


def test_a_lock_that_shows_life_is_waited_for_beyond_its_lease(project, remote_store, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 1)
    config, order, waits, waited_long = project(CHIP, remote_store), [], [], threading.Event()

    def on_wait(*_):
        waits.append(None)
        if len(waits) == 200:  # Two leases' worth.
            waited_long.set()

    def second():
        with open_store(config).lock("index", on_wait):
            order.append("second")

    with open_store(config).lock("index", silently):
        (thread := threading.Thread(target=second)).start()
        assert waited_long.wait(60)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_stalled_run_whose_lock_was_taken_over_publishes_and_removes_nothing(project, remote_store, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.5)
    config = project(CHIP, remote_store)
    stalled = open_store(config)
    with monkeypatch.context() as patch:
        patch.setattr(lease.Lease, "_beat", silently)
        (lock := stalled.lock("index", silently)).__enter__()
    build_index(config)
    for write in (lambda: stalled.replace("index.json", b"{}"), lambda: stalled.keep_only(())):
        with pytest.raises(DsError, match="took over"):
            write()
    lock.__exit__(None, None, None)
    assert names(config) == ["Chip"]


def test_indexes_of_other_names_share_a_database_untouched(project, remote_store):
    first = project(CHIP, remote_store)
    build_index(first)
    second = project({"Tag.tsx": "export const Tag = () => <b />;"}, remote_store + 'name = "staging"')
    build_index(second)
    assert (names(first), names(second)) == (["Chip"], ["Chip", "Tag"])


def test_asking_never_writes_a_shared_index(project, remote_store):
    with pytest.raises(DsError, match="there is no index"):
        open_catalog(project(CHIP, remote_store), silently).read(lambda index: index)


def test_every_request_carries_the_configured_headers(project, chroma_server, http_server, monkeypatch):
    def gateway(request):
        if request.headers["x-chroma-token"] != "sesame":
            return 403, {}, "no entry"
        json = {"content-type": "application/json"}
        reply = upstream.request(request.command, request.path, content=request.body, headers=json)
        return reply.status_code, json, reply.text

    table = f'[store]\nurl = "{http_server(gateway).url}"\nname = "gated"\nheaders.X-Chroma-Token = "${{TOKEN}}"'
    config = project(CHIP, table)
    with pytest.raises(DsError, match="the environment variable TOKEN is not set"):
        build_index(config)
    with httpx.Client(base_url=chroma_server.url) as upstream:
        monkeypatch.setenv("TOKEN", "sesame")
        build_index(config)
        assert names(config) == ["Chip"]
        monkeypatch.setenv("TOKEN", "wrong-secret")
        with pytest.raises(StoreUnavailable, match="403") as caught:
            names(config)
    assert "wrong-secret" not in str(caught.value)
