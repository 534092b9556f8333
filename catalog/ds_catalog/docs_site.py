"""Reads a docs site through its llms.txt. No request leaves the site that the config names."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import httpx

from ds_indexer.errors import DsError
from ds_indexer.secrets import scrubbed, without_credentials
from ds_parsers.docs.llms_txt import parse_llms_txt
from ds_parsers.docs.markdown import split_sections
from ds_parsers.model import Section

CACHE_SECONDS = 300
MAX_PAGE_BYTES = 4 * 1024 * 1024
MAX_LINKS = 5000
_TIMEOUT_SECONDS = 10
_MAX_REDIRECTS = 5


@dataclass(frozen=True, slots=True)
class DocsSite:
    address: str
    """The site, or its llms.txt."""

    def contents(self) -> Sequence[Section]:
        """A stub for each listed page of this site: its title, its notes, and its URL as `file`."""
        address = self.address if self.address.endswith(".txt") else f"{self.address.rstrip('/')}/llms.txt"
        url, text = _cached(self, address, _period())
        links = [link for link in parse_llms_txt(text, url).links if self._owns(link.url)]
        return [Section((link.title,), link.notes, link.url) for link in links[:MAX_LINKS]]

    def page(self, stub: Section) -> list[Section]:
        try:
            _, text = _cached(self, stub.file, _period())
        except _NotMarkdown:
            url = httpx.URL(stub.file)
            twin = url.copy_with(path=url.path + ("index.html.md" if url.path.endswith("/") else ".md"))
            _, text = _cached(self, str(twin), _period())
        return list(split_sections(text, stub.file))

    def fetch(self, address: str) -> tuple[str, str]:
        """The URL after redirects, and its text."""
        try:
            site = httpx.URL(self.address)
            auth = (site.username, site.password) if site.userinfo else None
            with httpx.Client(timeout=_TIMEOUT_SECONDS, auth=auth) as client:
                return self._follow(client, without_credentials(address))
        except DsError as error:
            raise type(error)(scrubbed(str(error), self.address)) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise DsError(scrubbed(f"cannot read {address}: {error}", self.address)) from None

    def _follow(self, client: httpx.Client, url: str) -> tuple[str, str]:
        for _ in range(_MAX_REDIRECTS):
            with client.stream("GET", url, headers={"Accept": "text/markdown, text/plain"}) as response:
                if response.next_request is None:
                    return url, _text(response, url)
                target = str(response.next_request.url)
            if not self._owns(target):
                raise DsError(f"{url} redirects to another site, which is not followed")
            url = target
        raise DsError(f"{url} redirects more than {_MAX_REDIRECTS} times")

    def _owns(self, address: str) -> bool:
        try:
            site, url = httpx.URL(self.address), httpx.URL(address)
        except httpx.InvalidURL:
            return False
        return (url.scheme, url.host, url.port) == (site.scheme, site.host, site.port)


class _NotMarkdown(DsError):
    pass


def _period() -> int:
    return int(time.monotonic() // CACHE_SECONDS)


@lru_cache(maxsize=64)
def _cached(site: DocsSite, address: str, period: int) -> tuple[str, str]:
    return site.fetch(address)


def _text(response: httpx.Response, url: str) -> str:
    if not response.is_success:
        raise DsError(f"{url} answers {response.status_code}")
    if "html" in response.headers.get("content-type", ""):
        raise _NotMarkdown(f"{url} is HTML, not Markdown")
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_PAGE_BYTES:
            raise DsError(f"{url} is larger than the limit of {MAX_PAGE_BYTES >> 20} MB")
        if time.monotonic() > deadline:
            raise DsError(f"{url} takes more than {_TIMEOUT_SECONDS} seconds")
    return body.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
