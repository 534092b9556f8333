"""The sign-in cookie: an access token, encrypted with its own stored hash.

So the cookie is no bearer token, the stored hashes are not enough to make one, every replica can read it, and it
stops working with its token.
"""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken

from ds_server.access import AccessToken, find_token

COOKIE = "ds_mcp_catalogue"
LIFETIME_SECONDS = 14 * 24 * 60 * 60


def cookie_for(token: AccessToken, secret: str) -> str:
    return _cipher(token).encrypt(secret.encode()).hex()


def token_in(cookie: str, tokens: Sequence[AccessToken]) -> AccessToken | None:
    for token in tokens:
        with suppress(InvalidToken, ValueError):
            return find_token([token], _cipher(token).decrypt(bytes.fromhex(cookie), LIFETIME_SECONDS).decode())
    return None


def _cipher(token: AccessToken) -> Fernet:
    return Fernet(urlsafe_b64encode(bytes.fromhex(token.sha256)))
