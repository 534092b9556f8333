from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ds_catalog.catalog import Catalog
from ds_server.usage.calls import Invention
from ds_server.usage.cases import eval_cases
from ds_server.usage.database import DAY_SECONDS, append_calls
from ds_server.usage.searches import follow_searches


def uses(calls):
    return {each.need.query: sorted(used.name for used in each.used) for each in follow_searches(calls)}


def test_a_component_goes_to_the_needs_that_ranked_it_best_however_often_it_is_checked(call):
    searches = [call("save", ["Button"]), call("cancel", ["Button"]), call("dialog", ["ConfirmDialog", "Button"])]
    checks = [call(used=["Button", "ConfirmDialog", "Avatar"])] * 2
    assert uses(searches + checks) == {"save": ["Button"], "cancel": ["Button"], "dialog": ["ConfirmDialog"]}


def test_a_confident_offer_goes_before_a_better_ranked_guess(call):
    calls = [call("save", ["Switch", "Button"]), call("stock chart", ["Button"], sure=False), call(used=["Button"])]
    assert uses(calls) == {"save": ["Button"], "stock chart": []}


def test_no_tie_crosses_callers_projects_or_hours_or_goes_backwards(call):
    calls = [
        call("long ago", ["Button"], ago=7200),
        call("another caller", ["Button"], caller="b"),
        call("another project", ["Button"], project="harbor-ios"),
        call(used=["Button"]),
        call("afterwards", ["Button"]),
    ]
    assert [*uses(calls).values()] == [[]] * 4


@given(st.lists(st.tuples(st.booleans(), st.sampled_from("ab"), st.lists(st.sampled_from("XYZ"), unique=True))))
def test_a_tie_is_always_a_result_that_the_same_caller_used_later(call, steps):
    calls = [
        call(str(at), names, caller=caller) if is_search else call(used=names, caller=caller)
        for at, (is_search, caller, names) in enumerate(steps)
    ]
    for each in follow_searches(calls):
        later = (other for other in calls[int(each.need.query) :] if other.caller == each.call.caller)
        assert each.used <= {*each.need.results} & {used for other in later for used in other.seen.used}


def test_gaps_are_grouped_over_case_and_spacing_and_counted_by_day(fresh, call, report):
    asked = [call("Date  picker", ago=DAY_SECONDS), call("date picker"), call("date picker"), call("карта")]
    append_calls(config := fresh(), [call("map", ago=3 * DAY_SECONDS), *asked, call("button", ["Button"])])
    found = report(config, days=2)
    assert [(gap.query, gap.count) for gap in found.gaps] == [("date picker", 3), ("карта", 1)]
    assert [(day.searches, day.gaps) for day in found.per_day] == [(0, 0), (1, 1), (4, 3)]
    assert report(config, days=10**12).days == 90


def test_each_project_has_gaps_of_its_own(fresh, call, report):
    asked = [call("map", ["Tabs"], sure=False), call("map", ["HarborButton"], sure=False, project="harbor-ios")]
    append_calls(config := fresh(), asked)
    found = {gap.projects: gap.nearest[0].name for gap in report(config).gaps}
    assert found == {("harbor-web",): "Tabs", ("harbor-ios",): "HarborButton"}


def test_latency_is_by_nearest_rank(fresh, call, report):
    append_calls(config := fresh(), [call(seconds=number / 1000) for number in range(100, 0, -1)])
    assert [(row.calls, row.p50_ms, row.p95_ms) for row in report(config).latency] == [(100, 50, 95)]


def test_a_scoped_reader_learns_nothing_of_calls_put_to_other_projects(fresh, call, report):
    append_calls(config := fresh(), [call("ours"), call(used=["Button"])])
    before = report(config, ["harbor-web"])
    both = call("put to both")
    seen = replace(both.seen, projects=("harbor-web", "harbor-ios"), invented=(Invention("Warp", "component"),))
    append_calls(config, [replace(both, seen=seen), call("theirs", project="harbor-ios"), call("old", project="gone")])
    assert report(config, ["harbor-web"]) == before
    assert {gap.query for gap in report(config, project="harbor-web").gaps} == {"ours", "put to both"}
    assert (report(config).searches, report(config, is_unscoped=True).searches) == (3, 4)


def test_cases_merge_repeats_and_leave_out_what_was_not_used_or_is_gone(fresh, call):
    calls = [
        call("On or off", ["Button", "Switch"]),
        call("stock chart", ["Tabs"], sure=False),
        call("word of success", ["Toast"], sure=False),
        call(opened=["Toast"], used=["Button", "Switch", "Tabs", "Toast"]),
        call("on or  off", ["Button", "Switch"], caller="b"),
        call("ON OR OFF", ["Button", "Switch"], caller="b"),
        call("old thing", ["Removed"], caller="b"),
        call("face", ["Avatar"], caller="b"),
        call(opened=["Avatar"], used=["Switch", "Removed"], caller="b"),
    ]
    append_calls(config := fresh(), calls)
    cases = Catalog(config).read(lambda index: eval_cases(config, index, None, 30))
    assert cases == [
        {"query": "On or off", "relevant": ["Switch", "Button"], "project": "harbor-web"},
        {"query": "word of success", "relevant": ["Toast"], "project": "harbor-web"},
    ]
