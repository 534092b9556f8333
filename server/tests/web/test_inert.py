import re
from base64 import b64decode

from hypothesis import given
from hypothesis import strategies as st

from ds_server.web.markup import highlighted, inline, prose


def test_every_response_forbids_all_but_our_own_files(site):
    for address in ("/", "/component?id=Nope", "/sign-in", "/static/mark.svg"):
        headers = site.get(address).headers
        policy = dict(rule.split(" ", 1) for rule in headers["content-security-policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert policy["script-src"] == policy["style-src"] == policy["form-action"] == "'self'"
        assert headers["x-content-type-options"] == "nosniff"
    assert site.get("/").headers["cache-control"] == "no-store"


def test_text_from_sources_and_queries_stays_text_even_without_the_policy(awkward):
    for address in awkward.addresses:
        response = awkward.get(address)
        page = awkward.page(address, response.status_code)
        assert response.status_code in (200, 404), address
        assert "planted" in response.text, address
        assert "1337" not in page.text, address
        assert [script.attrib for script in page.all("script")] == [{"src": "/static/catalogue.js", "defer": ""}]
        for element in page.root.iter():
            assert element.tag not in ("iframe", "style", "foreignobject", "image"), address
            assert not [name for name in element.attrib if name.startswith("on") or name == "style"], address
            target = element.get("href") or element.get("src") or "/"
            assert re.match(r"#|/(?!/|planted)|data:image/svg\+xml;base64,", target), address
            assert "planted" not in element.get("fill", "") + element.get("font-family", ""), address


def test_an_icon_keeps_only_its_shapes(awkward):
    (image,) = awkward.page("/icons").all("li/button//img")
    svg = b64decode(image.get("src").partition(",")[2]).decode()
    assert ('d="M0 0h8v8z"' in svg, "planted" in svg) == (True, False)


PIECES = [
    *"<>[]()!`\"'&|:-#*\\ \n",
    "\n\n",
    "```",
    "<script>",
    "<a href=x>",
    "javascript:",
    "https://a.example",
    "![a](b)",
    "[a](",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_markdown_and_code_give_only_tags_that_do_nothing(text):
    harmless = "p a em strong s code pre span ul ol li hr br blockquote table thead tbody tr th td".split()
    for html in (prose(text), inline(text), highlighted(text, "tsx"), highlighted(text, text)):
        assert set(re.findall(r"</?(\w+)", html)) <= set(harmless)
        assert all(target.startswith("https://") for target in re.findall(r'href="([^"]*)', html))
