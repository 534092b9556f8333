from base64 import b64decode
from contextlib import ExitStack
from socket import create_connection
from threading import Event
from urllib.parse import urldefrag

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ds_indexer.pipeline import build_index
from ds_server.usage.database import record_file
from ds_server.web.markup import prose
from ds_server.web.paths import PAGES
from ds_server.web.visit import PAGES_AT_ONCE

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}


def reply_on(page):
    return page.all("pre[@id='reply']")[0].text


def test_every_page_has_one_heading_and_every_link_on_it_leads_somewhere(site, addresses):
    links = set()
    for address in addresses:
        page = site.page(address)
        assert len(page.all("h1")) == 1, address
        links |= {
            urldefrag(each.get("href") or each.get("src")).url for each in page.all("*[@href]") + page.all("script")
        }
    assert len(links) > len(addresses)
    assert [link for link in links - {""} if not site.get(link).is_success] == []


@pytest.mark.parametrize("arguments", [{}, {"project": "harbor-ios"}])
@pytest.mark.parametrize("query", ["confirm before deleting", "a toggle; video player", "кнопка"])
def test_a_search_shows_exactly_what_the_agent_receives(own_site, query, arguments):
    page = own_site.page("/", q=query, **arguments)
    assert reply_on(page) == own_site.tool("searchComponents", query=query, **arguments)
    listed = [line.split("**")[1] for line in reply_on(page).splitlines() if line.startswith("- ")]
    assert page.texts("h3/a") == listed


def test_a_search_says_why_each_hit_matched_and_when_none_does(site):
    page = site.page("/", q="confirm before deleting", project="harbor-web")
    assert "confirm dialog" in page.texts("ul[@class='reasons']")[0]
    assert "Confident match" in page.text
    assert "No confident match" in site.page("/", q="video player").text
    assert "the limit is 2000" in site.page("/", 400, q="x" * 2001).text


def test_a_component_has_its_props_examples_and_relatives(site):
    page = site.page("/component", id="harbor-web:ConfirmDialog")
    assert {"title required", "tone"} <= set(page.texts("tbody/tr/th"))
    assert "ConfirmDialog" in page.texts("section[@id='examples']//pre//span[@class='nt']")
    assert "Button" in page.texts("section[@id='related']//a")


@pytest.mark.parametrize("arguments", [{}, {"include": ["props", "source"]}, {"format": "json"}])
def test_a_component_shows_exactly_what_the_agent_receives(own_site, arguments):
    for name in ("harbor-web:Tabs", "harbor-android:HarborButton"):
        page = own_site.page("/component", id=name, **arguments)
        assert reply_on(page) == own_site.tool("getComponent", ids=[name], **arguments)


def test_a_long_reply_is_paged_as_it_is_for_the_agent(project, serve):
    body = "".join(f"  const value{number} = {number};\n" for number in range(900))
    site = serve(project({"Chip.tsx": f"export function Chip() {{\n{body}return <b />;\n}}"}))
    first = site.page("/component", id="Chip", include="source")
    second = site.page(first.all("section[@id='agent']/p/a")[0].get("href"))
    assert reply_on(second) == site.tool("getComponent", ids=["Chip"], include=["source"], page=2)
    assert not second.all("section[@id='agent']/p/a")


def test_the_list_leaves_parts_to_their_component_and_to_the_filter(project, serve):
    card = "export const Card = () => <b />; export const CardHeader = () => <b />;"
    site = serve(project({"Card/Card.tsx": card, "Card/Card.md": "# Card\n"} | CHIP))
    page = site.page("/components")
    assert (page.texts("li/p/a"), "1 part" in page.text) == (["Card", "Chip"], True)
    assert site.page("/components", q="card").texts("li/p/a") == ["Card", "CardHeader"]
    page = site.page("/component", id="Card")
    assert "CardHeader" in page.texts("section[@id='related']//a")
    assert "Guide" not in page.texts("dt")  # Its page has no text to show.


def test_tokens_are_drawn_with_light_beside_dark(site):
    tokens = {"".join(each.find(".//code").itertext()): each for each in site.page("/tokens").all("section/ul/li")}

    def drawn(name, attribute):
        return [each.get(attribute) for each in tokens[f"var(--harbor-{name})"].findall(f".//*[@{attribute}]")]

    assert drawn("color-surface", "fill") == ["#ffffffff", "#15171aff"]
    assert [*map(float, drawn("space-md", "width"))] == [24, 16]  # Of the longest bar, and its own.
    assert [*map(float, drawn("font-size-body", "font-size"))] == [14]
    assert [*map(float, drawn("radius-md", "rx"))] == [6]


def test_a_raw_value_finds_its_token(site):
    assert site.page("/tokens", q="#c22b2b").texts("li//code")[0] == "var(--harbor-color-critical)"
    assert "No token has this value" in site.page("/tokens", q="#c22b2c").text


def test_icons_are_drawn_and_found_by_meaning(site):
    page = site.page("/icons", q="delete")
    assert page.texts("ul/li/button")[0] == "TrashIcon"
    assert b'd="M3 4h10l-1 10H4zM6 2h4v1H6z"' in b64decode(page.all("li//img")[0].get("src").partition(",")[2])


def test_a_long_list_is_paged_without_loss(project, serve):
    site = serve(project(CHIP | {"theme.css": f":root {{ {''.join(f'--space-{n}: {n}px;' for n in range(250))} }}"}))
    pages = [site.page("/tokens", category="spacing")]
    while following := pages[-1].all("a[@rel='next']"):
        pages.append(site.page(following[0].get("href")))
    assert len(pages) == 3
    assert [name for page in pages for name in page.texts("li//code")] == [f"var(--space-{n})" for n in range(250)]
    assert site.page("/tokens", category="spacing", page=99).text == pages[-1].text


def test_guidelines_link_to_each_other(project, serve):
    docs = {
        "docs/a/one.md": "# One\n\nSee [two](../two.md#top) and [three](three.md).",
        "docs/two.md": "# Two\n\nWait.",
    }
    site = serve(project(CHIP | docs))
    page = site.page("/guidelines", file="docs/a/one.md")
    assert "See two and three." in page.text
    (link,) = page.all("article//a")
    assert site.page(link.get("href")).texts("h1") == ["Two"]
    assert "has no guidelines page" in site.page("/guidelines", 404, file="../ds-mcp.toml").text


def test_a_table_has_no_empty_header_cell():
    table = prose("| | Filled |\n|:-:|---|\n| Light | yes |")
    assert '<td class="center"></td>\n<th>Filled</th>' in table


def test_health_tells_what_is_stale_skipped_and_hard_to_find(project, write, serve):
    config = project(CHIP | {"Zork.tsx": "export const Zork = () => <b />;", "Old.tsx": b"\xff"})
    site = serve(config)
    page = site.page("/health")
    assert "Up to date" in page.text
    assert page.texts("section[@id='thin']//tbody/tr/th") == ["Zork"]
    assert page.texts("section[@id='skipped']//tbody/tr/th") == ["Old.tsx"]
    write({"ui/Zork.tsx": "/** Shows how far a shipment has come. */\nexport const Zork = () => <b />;"})
    assert "Sources changed" in site.page("/health").text
    build_index(config)
    page = site.page("/health")
    assert ("Up to date" in page.text, page.all("section[@id='thin']//tbody")) == (True, [])


def test_usage_shows_agents_calls_and_not_the_catalogues_own(site):
    site.page("/", q="signature pad")
    site.backend.recorder.flush()
    page = site.page("/usage")
    assert page.texts("section[@id='gaps']//tbody/tr/th") == ["video player harbor-web"]
    assert "Snackbar" in page.texts("section[@id='invented']//tbody/tr/th/code")
    assert page.texts("section[@id='most_used']//tbody/tr/th/a") == ["ConfirmDialog"]
    assert {each.get("class") for each in page.all("figure//rect")} == {"calls", "searches", "gaps"}


def test_a_damaged_record_is_told_on_its_page_and_stops_nothing_else(own_site):
    record_file(own_site.config).write_bytes(b"not a database" * 100)
    assert "remove it to start anew" in own_site.page("/usage", 503).text
    assert "Switch" in own_site.page("/", q="toggle").text
    assert "Switch" in own_site.tool("searchComponents", query="toggle")
    assert "toggle" in own_site.page("/usage").text


def test_modifiers_come_after_components_and_never_stand_in_for_one(project, serve):
    code = """
        import SwiftUI
        public struct Zork: View { public init() {}; public var body: some View { Text("") } }
        public struct ZorkRow: View { public init() {}; public var body: some View { Text("") } }
        public extension View { func asZork() -> some View { self } }
        """
    site = serve(project({"Zork.swift": code}))
    assert site.page("/components").texts("li/p/a")[-1] == "asZork"
    assert site.page("/health").texts("section[@id='thin']//tbody/tr/th")[-1] == "asZork"
    assert "asZork" not in site.page("/component", id="Zork").texts("section[@id='related']//a")


def test_what_is_not_there_is_named_with_the_nearest(site):
    assert "nearest: Button" in site.page("/component", 404, id="harbor-web:Buton").text
    assert "harbor-web" in site.page("/tokens", 404, project="harbor-wbe").text


def test_a_library_with_only_components_says_how_to_add_the_rest(project, serve):
    site = serve(project(CHIP, "[usage]\nrecord = false"))
    for name in ("tokens", "icons", "guidelines"):
        assert f"{name} = […]" in site.page(f"/{name}").text
    assert "record = true" in site.page("/usage").text


def test_with_no_index_a_page_gives_the_cause_and_recovers(project, write, serve, eventually):
    site = serve(project({}), ready=False)
    eventually(lambda: "The index is not available" in site.page("/", 503).text)
    write({"ui/Chip.tsx": CHIP["Chip.tsx"]})
    eventually(lambda: "Chip" in site.get("/components").text)


NAMES = "q project id page category file days include format thin gaps path self name".split()
VALUES = [
    "harbor-web",
    "harbor-ios:HarborButton",
    "color",
    "0",
    "-1",
    "²",
    "9" * 30,
    ":",
    "@",
    "\0",
    ";",
    "1e999px",
    " ",
]


@given(
    st.sampled_from(PAGES), st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(VALUES) | st.text()), max_size=8)
)
@example("/components", [("path", "x"), ("self", "x")])
def test_no_address_breaks_a_page(site, path, parameters):
    assert site.get(path, params=parameters).status_code in (200, 400, 404)


def test_pages_that_hang_do_not_hold_up_tool_calls(project, http_server, serve, eventually):
    release = Event()

    def docs(_):
        release.wait(30)
        return 200, {}, "# Kit"

    slow = http_server(docs)
    site = serve(project(CHIP, f'guidelines = ["{slow.url}"]'))
    address = site.base_url.host, site.base_url.port
    with ExitStack() as stack:
        stack.callback(release.set)
        for _ in range(50):  # More than the threads that tool calls share.
            stack.enter_context(create_connection(address)).sendall(
                b"GET /guidelines HTTP/1.1\r\nHost: localhost\r\n\r\n"
            )
        eventually(lambda: slow.requests)
        assert "# Chip" in site.tool("getComponent", ids=["Chip"])
        assert len(slow.requests) <= PAGES_AT_ONCE
