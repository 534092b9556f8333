import json
import threading
import time
import tomllib

import pytest

from ds_catalog.catalog import Catalog
from ds_catalog.search.results import search
from ds_indexer.describe.accounts import describe_all
from ds_indexer.errors import DsError
from ds_indexer.pipeline import build_index

JSON = {"content-type": "application/json"}
ACCOUNT = {
    "purpose": "Lets a diver log the depth of a dive.",
    "use_cases": ["record a scuba dive"],
    "anti_patterns": ["plain numbers"],
    "props": {"metres": "the depth", "invented": "no such prop"},
}


def source(name, prop="metres"):
    return f"export function {name}(props: {{ {prop}: number }}) {{ return <div />; }}"


def completion(content):
    return 200, JSON, json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})


def asked_about(request):
    return json.loads(request.body)["messages"][1]["content"].split()[0]


def good(request):
    return completion(json.dumps(ACCOUNT if asked_about(request) == "Fathom" else {"purpose": "Shows some text."}))


@pytest.fixture
def llm(project, http_server):
    def start(respond=good, names=("Fathom", "Blurb"), settings=""):
        server = http_server(respond)
        table = f'[describe]\nmethod = "llm"\nmodel = "small"\nbase_url = "{server.url}/v1"\n{settings}'
        return project({f"{name}.tsx": source(name) for name in names}, table), server

    return start


def describe(config, dry_run=False):
    return describe_all(config, lambda *_: None, dry_run=dry_run)[0]


def ledger(config):
    return config.folder / "ds-mcp.descriptions.toml"


def entry(config, name):
    return Catalog(config).read(lambda index: index.one(None).by_name[name][0])


def test_an_account_is_paid_for_once_and_makes_an_odd_name_findable(llm):
    config, server = llm()
    assert describe(config).calls == 2
    (config.folder / "ui/Fathom.tsx").rename(config.folder / "ui/Moved.tsx")
    assert describe(config).calls == 0
    build_index(config, ask_llm=True)
    assert len(server.requests) == 2
    assert entry(config, "Fathom").account.props == {"metres": "the depth"}
    [answer] = Catalog(config).read(lambda index: search(index, index.select(), "how deep I went underwater", None, 1))
    assert answer.hits[0].found.entry.summary == ACCOUNT["purpose"]


def test_a_dry_run_counts_and_neither_asks_nor_writes(llm):
    config, server = llm()
    report = describe(config, dry_run=True)
    assert (report.calls, server.requests, ledger(config).exists()) == (2, [], False)
    assert report.estimated_input_tokens > 200


def test_a_persons_edit_and_comment_survive_a_change_to_the_component(llm):
    config, _ = llm()
    describe(config)
    ledger(config).write_text("# Agreed with design.\n" + ledger(config).read_text().replace("a diver", "a pilot"))
    for name in ("Fathom", "Blurb"):
        (config.folder / f"ui/{name}.tsx").write_text(source(name, "feet"))
    report = describe(config)
    assert (report.calls, report.to_review) == (1, ("Fathom",))
    assert ledger(config).read_text().startswith("# Agreed with design.")
    assert len(tomllib.loads(ledger(config).read_text())["descriptions"]) == 2
    build_index(config)
    account = entry(config, "Fathom").account
    assert (account.purpose, account.props) == ("Lets a pilot log the depth of a dive.", {})


@pytest.mark.parametrize(
    "fault",
    [
        completion("I would rather not."),
        completion('{"purpose": ["a list"]}'),
        completion('{"purpose": " "}'),
        completion(None),
        (200, {"content-type": "text/html"}, "<h1>Sign in</h1>"),
        (400, JSON, '{"error": {"message": "too long"}}'),
        (500, JSON | {"retry-after-ms": "1"}, "{}"),
    ],
)
def test_a_failure_costs_one_component_which_keeps_the_template(llm, fault):
    config, _ = llm(lambda request: fault if asked_about(request) == "Blurb" else good(request))
    assert list(describe(config).failures) == ["Blurb"]
    assert [table["component"] for table in tomllib.loads(ledger(config).read_text())["descriptions"].values()] == [
        "Fathom"
    ]


def test_a_reply_in_a_code_fence_is_read(llm):
    config, _ = llm(lambda _: completion(f"Here it is:\n```json\n{json.dumps(ACCOUNT)}\n```"))
    assert describe(config).failures == {}


def test_a_rate_limit_is_waited_out(llm):
    times = []

    def limited(request):
        times.append(time.monotonic())
        return (429, JSON | {"retry-after": "1"}, "{}") if len(times) == 1 else good(request)

    config, _ = llm(limited, names=["Fathom"])
    assert describe(config).failures == {}
    assert times[1] - times[0] >= 1


def test_requests_run_side_by_side_up_to_the_limit(llm):
    pair, running, most = threading.Barrier(2, timeout=20), [], []

    def counting(request):
        running.append(request)
        pair.wait()
        most.append(len(running))
        pair.wait()
        running.remove(request)
        return good(request)

    config, _ = llm(counting, names=[f"Part{n}" for n in range(6)], settings="concurrency = 2")
    assert (describe(config).failures, max(most)) == ({}, 2)


def test_a_refused_key_stops_the_run_and_is_not_repeated_in_the_report(llm, monkeypatch):
    monkeypatch.setenv("LLM_KEY", "sk-secret")
    refusal = (401, JSON, '{"error": {"message": "sk-secret is wrong"}}')
    config, server = llm(lambda _: refusal, settings='api_key_env = "LLM_KEY"\nconcurrency = 1')
    failures = describe(config).failures
    assert (len(failures), len(server.requests)) == (2, 1)
    assert "sk-secret" not in str(failures)


def test_indexing_needs_no_key_and_says_what_is_undescribed(llm):
    config, server = llm(settings='api_key_env = "UNSET_KEY"')
    [report] = build_index(config, ask_llm=True)
    assert (report.counts["components"], server.requests) == (2, [])
    assert "2 components use the template" in report.notes[-1]


def test_a_key_in_the_environment_turns_nothing_on_and_goes_to_no_other_endpoint(llm, project, monkeypatch):
    config, server = llm()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    template = project({})
    build_index(template, ask_llm=True)
    with pytest.raises(DsError, match='set method = "llm"'):
        describe(template)
    assert server.requests == []
    describe(config)
    assert {request.headers["authorization"] for request in server.requests} == {"Bearer unused"}


def test_a_broken_descriptions_file_is_named_and_left_alone(llm):
    config, _ = llm()
    ledger(config).write_text(broken := '[descriptions.abc]\nproject = "ui"\ncomponent = "Fathom"\npurpose = 3\n')
    with pytest.raises(DsError, match=r"descriptions\.abc: .*purpose"):
        describe(config)
    assert ledger(config).read_text() == broken


def test_an_edit_stays_in_its_own_project(llm):
    config, _ = llm(names=["Fathom"], settings='[[projects]]\nid = "twin"\npath = "ui"')
    describe(config)
    ledger(config).write_text(ledger(config).read_text().replace("a diver", "a pilot", 1))
    build_index(config)
    purposes = Catalog(config).read(lambda index: [p.by_name["Fathom"][0].account.purpose for p in index.projects])
    assert ["a pilot" in purpose for purpose in purposes] == [True, False]
