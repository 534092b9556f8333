import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ds_server.access import create_token, revoke_token

CHROMIUM = shutil.which("chromium")
QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"
PHONE = {"width": 360, "height": 740}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, as Playwright holds this thread's event loop meanwhile."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@pytest.fixture
def visit(browser):
    """A tab on a site. The test fails if a page breaks the policy, throws, or asks for anything that is not ours."""
    contexts, faults = [], []

    def open_tab(site, address="/", **options):
        def admit(route):
            if route.request.url.startswith(f"{site.url}/") and not route.request.url.endswith("/planted"):
                return route.continue_()
            faults.append(route.request.url)
            return route.abort()

        contexts.append(context := browser.new_context(base_url=site.url, **options))
        context.route("**", admit)
        context.expose_function("planted", lambda: faults.append("planted code ran"))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(address)
        page.faults = faults
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def hits(page):
    return page.locator(".hits h3 a")


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def test_a_breach_of_the_policy_would_be_noticed(visit, site):
    page = visit(site)
    with page.expect_console_message():
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "style-src" in page.faults.pop()


def test_results_follow_the_typing_and_the_address_follows_them(visit, site):
    page = visit(site, "/?project=harbor-web")
    page.keyboard.type("confirm before deleting")
    expect(page).to_have_url("/?q=confirm+before+deleting&project=harbor-web")
    expect(hits(page).first).to_have_text("ConfirmDialog")
    expect(page.get_by_role("status")).to_contain_text("Confident match")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("searchbox").fill("turn a setting on or off")
    expect(hits(page).first).to_have_text("Switch")
    page.reload()
    expect(hits(page).first).to_have_text("Switch")


def test_a_late_answer_does_not_replace_a_newer_one(visit, site):
    page = visit(site, "/?project=harbor-web")
    page.route("**/?q=avatar*", lambda _: None)
    with page.expect_request("**/?q=avatar*"):
        page.keyboard.type("avatar")
    with page.expect_event("requestfailed", lambda request: "q=avatar" in request.url):
        page.get_by_role("searchbox").fill("toast")
    expect(hits(page).first).to_have_text("Toast")


def test_it_says_when_the_server_is_gone_and_recovers(visit, site):
    page = visit(site, "/?project=harbor-web")
    page.route("**/?q=avatar*", lambda route: route.abort())
    page.keyboard.type("avatar")
    expect(page.locator("#results")).to_contain_text("does not answer")
    page.get_by_role("searchbox").fill("toast")
    expect(hits(page).first).to_have_text("Toast")


def test_search_works_without_script(visit, site):
    page = visit(site, "/?project=harbor-web", java_script_enabled=False)
    page.get_by_role("searchbox").fill("toast")
    page.keyboard.press("Enter")
    expect(hits(page).first).to_have_text("Toast")


def test_the_keyboard_reaches_a_component_another_project_and_an_icon(visit, site):
    page = visit(site, "/?q=confirm+before+deleting&project=harbor-web")
    for key in ("/", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("ConfirmDialog")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the content")).to_be_in_viewport(ratio=1)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("link", name="harbor-ios")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="harbor-ios")).to_be_hidden()

    page.goto("/icons?q=delete")
    for key in ("/", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("<TrashIcon />")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("<TrashIcon />")).to_be_hidden()


def test_no_page_scrolls_sideways_on_a_phone(visit, site, addresses):
    page = visit(site, viewport=PHONE)
    assert [address for address in addresses if page.goto(address) and overflow(page)] == []


def test_awkward_text_runs_nothing_loads_nothing_and_fits_a_phone(visit, awkward):
    page = visit(awkward, viewport=PHONE, bypass_csp=True)
    page.keyboard.type("<img src=/planted onerror=planted()>")
    expect(hits(page).first).to_be_visible()
    assert [address for address in awkward.addresses if page.goto(address) and overflow(page)] == []


def test_dark_mode_turns_the_page_and_leaves_the_swatches(visit, site):
    page = visit(site, "/tokens")

    def look(scheme):
        page.emulate_media(color_scheme=scheme)
        red = "(body, name) => Number(getComputedStyle(body)[name].match(/\\d+/)[0])"
        paper, ink = (page.locator("body").evaluate(red, name) for name in ("backgroundColor", "color"))
        fills = page.locator(".swatch rect").evaluate_all("all => all.map(each => getComputedStyle(each).fill)")
        return paper - ink, fills

    (light, light_fills), (dark, dark_fills) = look("light"), look("dark")
    assert light > 200 and dark < -200
    assert "rgb(21, 23, 26)" in light_fills
    assert light_fills == dark_fills


def test_icons_are_pictures_that_the_browser_can_draw(visit, site):
    widths = visit(site, "/icons").locator(".tile img").evaluate_all("all => all.map(each => each.naturalWidth)")
    assert len(widths) == 2 and all(widths)


def test_signing_in_returns_to_the_page_and_revoking_signs_out(visit, own_site):
    token = create_token(own_site.config, "team", ["harbor-ios"])
    page = visit(own_site, "/tokens?category=color")
    page.get_by_label("Access token").fill(token)
    page.keyboard.press("Enter")
    expect(page).to_have_title("Tokens of harbor-ios · ds-mcp")
    assert page.url.endswith("/tokens?category=color")
    assert page.evaluate("document.cookie") == ""
    assert page.evaluate("fetch('/mcp', {method: 'POST'}).then(response => response.status)") == 401
    revoke_token(own_site.config, "team")
    page.get_by_role("searchbox").fill("red")
    expect(page.get_by_role("alert")).to_contain_text("revoked")
