import pytest

from ds_catalog import docs_site
from ds_catalog.catalog import open_catalog
from ds_catalog.guidelines import guidelines

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}
MARKDOWN = {"content-type": "text/markdown"}


def ask(config, query, project=None):
    return open_catalog(config, lambda *_: None).read(lambda index: guidelines(index, index.one(project), query))


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("error messages", "Error messages"),
        ("buton lables", "Button labels"),
        ("permanently removing something", "Destructive actions"),
    ],
)
def test_a_section_is_found_by_its_heading_a_near_spelling_or_its_meaning(harbor, query, heading):
    assert ask(harbor, query, "harbor-ios").sections[0].headings[-1] == heading


def test_a_pages_title_gives_the_whole_page_in_order_and_no_query_lists_the_pages(harbor):
    assert [s.headings[-1] for s in ask(harbor, "Writing", "harbor-web").sections] == [
        "Button labels",
        "Error messages",
    ]
    assert sorted(ask(harbor, None, "harbor-web").pages.values()) == ["Actions", "Writing"]


def test_a_subject_that_no_section_covers_is_not_answered_with_confidence(harbor):
    assert not ask(harbor, "kubernetes ingress certificates", "harbor-web").confident


@pytest.fixture
def site(http_server, project):
    def start(pages):
        server = http_server(lambda request: pages.get(request.path, (404, {}, "")))
        return project(CHIP, f'guidelines = ["{server.url}/docs"]'), server

    return start


def test_a_docs_site_is_read_at_call_time_and_cached_for_a_while(site, monkeypatch):
    pages = {
        "/docs/llms.txt": (200, MARKDOWN, "# Kit\n\n## Docs\n- [Motion](motion): how things animate"),
        "/docs/motion": (200, {"content-type": "text/html"}, "<html>"),
        "/docs/motion.md": (200, MARKDOWN, "# Motion\n\n## Duration\nKeep transitions under 200 ms."),
    }
    config, server = site(pages)
    monkeypatch.setattr(docs_site, "_period", lambda: 1)
    open_catalog(config, lambda *_: None)
    assert server.requests == []
    assert ask(config, "how long should an animation take").sections[0].text == "Keep transitions under 200 ms."
    pages["/docs/motion.md"] = (200, MARKDOWN, "# Motion\nKeep still.")
    assert "200 ms" in ask(config, "motion").sections[0].text
    monkeypatch.setattr(docs_site, "_period", lambda: 2)
    assert ask(config, "motion").sections[0].text == "Keep still."


def test_neither_a_link_nor_a_redirect_leads_to_another_site(site, http_server):
    other = http_server(lambda _: (200, MARKDOWN, "# Colour\nSecret."))
    config, _ = site(
        {
            "/docs/llms.txt": (200, MARKDOWN, f"# Kit\n## Docs\n- [Colour]({other.url}/a.md)\n- [Colours](/docs/b.md)"),
            "/docs/b.md": (302, {"location": f"{other.url}/b.md"}, ""),
        }
    )
    found = ask(config, "colour")
    assert (found.sections, other.requests) == ([], [])
    assert "redirects to another site" in found.problems[0]


@pytest.mark.parametrize(
    ("reply", "problem"),
    [((503, {}, ""), "answers 503"), ((200, MARKDOWN, "x" * (docs_site.MAX_PAGE_BYTES + 1)), "larger than the limit")],
    ids=["down", "huge"],
)
def test_a_site_that_fails_is_reported_beside_the_local_answer(site, write, reply, problem):
    write({"ui/README.md": "# Chip\n\nUse a chip for a filter."})
    found = ask(site({"/docs/llms.txt": reply})[0], "filter")
    assert found.sections[0].text == "Use a chip for a filter."
    assert problem in found.problems[0]


def test_a_legacy_page_is_given_whole_unless_a_current_one_has_its_title(project):
    def page(title):
        return f"# {title}\n" + "".join(f"\n## Rule {number}\n\nKeep it short.\n" for number in range(6))

    pages = {"docs/legacy/tone.md": page("Tone"), "docs/legacy/grid.md": page("Grid"), "docs/grid.md": page("Grid")}
    config = project(CHIP | pages, 'guidelines = "ui/docs"')
    assert len(ask(config, "Tone").sections) == 6
    assert {section.file for section in ask(config, "Grid").sections} == {"docs/grid.md"}
