import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.catalog import Catalog
from ds_eval.cases import read_suite
from ds_eval.evaluation import evaluate, shortfalls
from ds_eval.metrics import case_metrics
from ds_indexer.errors import DsError

CASES = [
    {"query": "turn notifications on or off", "relevant": ["Switch"]},
    {"query": "text field", "kind": "name", "relevant": ["TextField"]},
    {"query": "line chart of sales", "relevant": []},
    {"query": "button", "relevant": ["HarborButton"], "project": "harbor-ios"},
]


def run(config, folder, **options):
    settings = {"project": None, "k": 5, "baselines": False, "signals": False} | options
    return Catalog(config).read(lambda index: evaluate(index, read_suite([folder]), **settings))


def test_the_metrics_match_a_worked_example():
    assert case_metrics(["X", "A", "A", "B", "Y", "C"], ["A", "B", "C"], 5) == pytest.approx(
        {"hit@1": 0, "hit@5": 1, "precision@5": 0.4, "recall@5": 2 / 3, "mrr": 0.5, "ndcg": 1.0616 / 2.1309}, abs=1e-4
    )


@given(st.lists(st.sampled_from("ABCDEF")), st.lists(st.sampled_from("ABCDEF"), min_size=1), st.integers(1, 6))
def test_every_metric_is_a_share_and_no_ranking_beats_the_ideal_one(names, relevant, k):
    ideal = case_metrics(list(dict.fromkeys(relevant)), relevant, k)
    assert all(
        0 <= value <= ideal[metric] + 1e-9 <= 1 + 2e-9 for metric, value in case_metrics(names, relevant, k).items()
    )


def test_cases_are_scored_by_kind_and_system_beside_the_baselines(harbor, write):
    report = run(harbor, write({"harbor-web.jsonl": "\n".join(map(json.dumps, CASES))}), baselines=True, signals=True)
    assert (report.overall["hit@1"], report.overall["absent_flagged"], report.misses) == (1, 1, [])
    assert {kind: row["cases"] for kind, row in report.by_kind.items()} == {"absent": 1, "intent": 2, "name": 1}
    assert list(report.by_system) == ["harbor-ios, English", "harbor-web, English"]
    assert [row["hit@5"] > 0.6 for row in report.baselines.values()] == [True] * 3
    assert report.without["pattern"]["cases"] == 4


def test_api_cases_name_what_is_missing_and_extra_and_can_gate(harbor, write):
    rows = [{"name": "Button", "params": ["tone", "size", "children"]}, {"name": "Slider", "params": []}]
    report = run(harbor, write({"harbor-web.api.jsonl": "\n".join(map(json.dumps, rows))}))
    score = report.api["harbor-web"]
    assert score.metrics == {"cases": 2, "found": 0.5, "param_recall": 0.5, "param_precision": 0.5}
    assert (score.missing, score.missing_params, score.extra_params) == (
        ["Slider"],
        {"Button": ["size"]},
        {"Button": ["busy"]},
    )
    assert shortfalls(report, ["found=0.5", "param_recall=0.9"]) == ["param_recall is 0.5 in harbor-web, below 0.9"]
    with pytest.raises(DsError, match='no metric "hit@5"'):
        shortfalls(report, ["hit@5=0.9"])


def test_a_wrong_case_is_named_by_file_and_line(write):
    folder = write({"a.jsonl": b'\xef\xbb\xbf{"query": "x", "relevant": []}\r\n\r\n{"query": "y"}\r\n'})
    with pytest.raises(DsError, match=r"a\.jsonl:3: .*`relevant`"):
        read_suite([folder])


def test_a_file_of_cases_is_known_in_any_letter_case(write):
    suite = read_suite([write({"ui.JSONL": json.dumps(CASES[0]), "ui.API.jsonl": '{"name": "A", "params": ["b"]}'})])
    assert [case.query for case in suite.searches["ui"]] == [CASES[0]["query"]]
    assert suite.apis == {"ui": {"A": {"b"}}}
