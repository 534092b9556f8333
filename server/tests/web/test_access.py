import time

import httpx
import pytest

from ds_indexer.pipeline import build_index
from ds_server.access import create_token, revoke_token
from ds_server.web.cookie import COOKIE, LIFETIME_SECONDS
from ds_server.web.paths import PAGES

CHIP = {"Chip.tsx": "export const Chip = () => <b />;"}
HIDDEN = '[[projects]]\nid = "skunkworks"\npath = "lab"\n[[projects]]\nid = "skunkworks-next"\npath = "gone"\n'
LAB = {
    "lab/Warp.tsx": "export const WarpDrive = () => <b />;",
    "lab/Broken.tsx": b"\xff",
    "lab/theme.css": ":root { --warp-color: #123456; }",
    "lab/icons/warp.svg": '<svg viewBox="0 0 8 8"><path d="M0 0h8v8z"/></svg>',
    "lab/docs/warp.md": "# Warp\n\nEngage slowly.",
}


def sign_in(site, token, destination="/", **headers):
    return site.post("/sign-in", data={"token": token, "next": destination}, headers=headers)


def statuses(site, **headers):
    return {site.get(path, params={"id": "harbor-web:Button"}, headers=headers).status_code for path in PAGES}


def test_once_a_token_exists_every_page_needs_one_until_it_is_revoked(own_site):
    assert statuses(own_site) == {200}
    token = create_token(own_site.config, "team", None)
    assert statuses(own_site) == statuses(own_site, authorization="Bearer dsm_guess") == {401}
    assert "harbor" not in own_site.get("/components").text
    assert statuses(own_site, authorization=f"Bearer {token}") == {200}
    assert sign_in(own_site, "dsm_guess").status_code == 401
    assert sign_in(own_site, token).status_code == 303
    assert statuses(own_site) == statuses(own_site, authorization="Basic cHJveHk6b3du") == {200}
    revoke_token(own_site.config, "team")
    assert statuses(own_site) == statuses(own_site, authorization=f"Bearer {token}") == {401}
    assert sign_in(own_site, token).status_code == 401


def test_the_cookie_opens_pages_and_nothing_else(own_site, monkeypatch):
    monkeypatch.setenv("DS_MCP_WEBHOOK_SECRET", "hush")
    token = create_token(own_site.config, "team", None)
    header = sign_in(own_site, token).headers["set-cookie"]
    assert ("HttpOnly" in header, "SameSite=lax" in header, "Secure" in header) == (True, True, False)
    assert token not in header
    for method, path in (("POST", "/mcp"), ("POST", "/webhook"), ("GET", "/status"), ("GET", "/metrics")):
        assert own_site.request(method, path, json={}).status_code == 401, path
    assert statuses(own_site, authorization=f"Bearer {own_site.cookies[COOKIE]}") == {401}
    assert statuses(own_site, origin="https://elsewhere.example.net") == {403}
    assert statuses(own_site, host="rebound.example.net") == {421}


def test_a_sign_in_ends_when_asked_when_old_and_when_altered(own_site, monkeypatch):
    token = create_token(own_site.config, "team", None)
    sign_in(own_site, token)
    cookie = own_site.cookies[COOKIE]
    own_site.post("/sign-out")
    assert statuses(own_site) == {401}
    assert statuses(own_site, cookie=f"{COOKIE}={cookie}") == {200}
    for altered in (cookie[:-8], "zz", "", token):
        assert statuses(own_site, cookie=f"{COOKIE}={altered}") == {401}
    later = time.time() + LIFETIME_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert statuses(own_site, cookie=f"{COOKIE}={cookie}") == {401}


def test_signing_in_leads_only_to_our_own_pages_and_only_from_our_own_form(own_site):
    token = create_token(own_site.config, "team", None)
    assert sign_in(own_site, token, origin="https://elsewhere.example.net").status_code == 403
    assert sign_in(own_site, token * 2000).status_code == 413
    assert sign_in(own_site, token, "/tokens?q=red").headers["location"] == "/tokens?q=red"
    for destination in ("//elsewhere.example.net", "https://elsewhere.example.net/", "/\\elsewhere", "/mcp"):
        assert sign_in(own_site, token, destination).headers["location"] == "/"
    assert "Secure" in sign_in(own_site, token, origin=own_site.url.replace("http", "https")).headers["set-cookie"]


@pytest.mark.parametrize("by_cookie", [False, True])
def test_a_project_outside_the_scope_is_exactly_like_one_that_does_not_exist(
    project, write, serve, eventually, by_cookie
):
    write(LAB)
    config = project(CHIP, HIDDEN)
    build_index(config)
    narrow, wide = create_token(config, "narrow", ["ui"]), create_token(config, "wide", None)
    site = serve(config, ready=False)
    site.tool("searchComponents", narrow, query="video player")
    site.tool("searchComponents", wide, query="warp core breach")
    site.tool("getComponent", wide, ids=["WarpDrive", "WarpCoil"], project="skunkworks")
    if by_cookie:
        sign_in(site, narrow)
    addresses = [
        *(f"{path}?project={name}" for path in PAGES for name in ("", "skunkworks", "skunkwork", "skunkworks-next")),
        *(f"{path}?q={query}" for path in PAGES for query in ("WarpDrive", "WarpDriv", "%23123456")),
        *(f"/component?id={name}" for name in ("Chip", "WarpDrive", "WarpDriv", "skunkworks:WarpDrive", "warp")),
        "/guidelines?file=docs/warp.md",
    ]

    def pages():
        headers = {} if by_cookie else {"authorization": f"Bearer {narrow}"}
        return {address: site.get(address, headers=headers).text for address in addresses}

    scoped = pages()
    assert "video player" in scoped["/usage?project="]
    assert "warp core breach" not in scoped["/usage?project="]
    assert "warp core breach" in site.page("/usage", token=wide).text
    assert "skunkworks-next has no index" in site.page("/health", token=wide).text
    project({})
    eventually(lambda: httpx.get(f"{site.url}/readyz").is_success)
    assert pages() == scoped
