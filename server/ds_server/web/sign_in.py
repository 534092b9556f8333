"""Signing in and out, and what a browser is shown when the guard refuses it."""

from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ds_server.access import find_token
from ds_server.web.cookie import COOKIE, LIFETIME_SECONDS, cookie_for
from ds_server.web.paths import PAGES
from ds_server.web.rendering import HEADERS, View, problem, respond

MAX_FORM_BYTES = 64 * 1024
"""Room for a token and the address of the longest query."""
CHALLENGE = {"WWW-Authenticate": 'Bearer realm="ds-mcp"'}


async def sign_in(request: Request) -> Response:
    if request.method != "POST":
        return respond(View("sign_in.html", {"destination": "/", "complaint": ""}))
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    secret, destination = form.get("token", "").strip(), form.get("next", "")
    if destination.partition("?")[0] not in PAGES:
        destination = "/"
    token = find_token(request.state.access_tokens, secret)
    if token is None:
        return _form(destination, "That token is unknown or revoked.")
    response = RedirectResponse(destination, 303, HEADERS)
    # Behind a proxy that ends TLS, only the browser's Origin says that the connection is secure.
    is_secure = request.headers.get("origin", str(request.base_url)).startswith("https:")
    response.set_cookie(
        COOKIE, cookie_for(token, secret), LIFETIME_SECONDS, secure=is_secure, httponly=True, samesite="lax"
    )
    return response


async def sign_out(_: Request) -> Response:
    response = RedirectResponse("/", 303, HEADERS)
    response.delete_cookie(COOKIE, httponly=True)
    return response


def refusal_page(request: Request, refusal: HTTPException) -> Response:
    if refusal.status_code != 401:
        return respond(problem("This request was refused", refusal.detail, refusal.status_code), refusal.headers)
    path, query = request.scope["path"], request.url.query
    complaint = "You were signed out: the sign-in ran out, or its token was revoked." * (COOKIE in request.cookies)
    return _form(f"{path}?{query}" if query else path, complaint)


def _form(destination: str, complaint: str) -> Response:
    return respond(View("sign_in.html", {"destination": destination, "complaint": complaint}, 401), CHALLENGE)
