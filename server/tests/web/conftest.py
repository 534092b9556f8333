import shutil
import socket
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from html.parser import HTMLParser
from textwrap import dedent
from threading import Thread
from xml.etree.ElementTree import TreeBuilder

import httpx
import pytest
import uvicorn

from ds_indexer.config import load_config
from ds_indexer.pipeline import build_index
from ds_server.backend import Backend
from ds_server.http.app import create_app


class Document(HTMLParser):
    """A page as a tree. It fails on a tag that is closed out of turn."""

    def __init__(self, html):
        super().__init__()
        self._builder = TreeBuilder()
        self.feed(html)
        self.root = self._builder.close()

    def handle_starttag(self, tag, attributes):
        self._builder.start(tag, {name: value or "" for name, value in attributes})
        if tag in ("meta", "link", "img", "input", "wbr", "br", "hr"):
            self._builder.end(tag)

    def handle_startendtag(self, tag, attributes):
        self._builder.start(tag, dict(attributes))
        self._builder.end(tag)

    def handle_endtag(self, tag):
        assert self._builder.end(tag).tag == tag

    def handle_data(self, data):
        self._builder.data(data)

    def all(self, path):
        return self.root.findall(f".//{path}")

    def texts(self, path):
        return [" ".join("".join(element.itertext()).split()) for element in self.all(path)]

    @property
    def text(self):
        return self.texts("main")[0]


class Site(httpx.Client):
    """A client of a server that runs in this process."""

    def __init__(self, backend, url):
        super().__init__(base_url=url, timeout=60)
        self.backend, self.config, self.url = backend, backend.config(), url

    def page(self, address, status=200, token=None, **parameters):
        response = self.get(address, params=parameters or None, headers=bearer(token))
        assert response.status_code == status, response.text
        return Document(response.text)

    def tool(self, name, token=None, **arguments):
        """Its reply, once the call is on record."""
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        response = self.post("/mcp", json=message, headers={"accept": "application/json"} | bearer(token))
        self.backend.recorder.flush()
        return response.json()["result"]["content"][0]["text"]


def bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


@contextmanager
def serving(config, ready=True):
    backend = Backend(config)
    server = uvicorn.Server(uvicorn.Config(create_app(backend, False), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        with Site(backend, f"http://127.0.0.1:{listener.getsockname()[1]}") as site:
            if ready:
                site.tool("getProject")
            yield site
        server.should_exit = True
        thread.join()


def copy_of(config, folder):
    """The same index, with no calls on record."""
    return replace(
        config, state=shutil.copytree(config.state, folder / "state", ignore=shutil.ignore_patterns("usage.*"))
    )


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda config, **options: stack.enter_context(serving(config, **options))


@pytest.fixture
def own_site(harbor, tmp_path, serve):
    """Harbor, for a test that adds tokens or calls."""
    return serve(copy_of(harbor, tmp_path))


@pytest.fixture(scope="session")
def site(harbor, tmp_path_factory):
    """Harbor, after an agent's visit."""
    with serving(copy_of(harbor, tmp_path_factory.mktemp("site"))) as site:
        site.tool("searchComponents", query="confirm before deleting; video player", project="harbor-web")
        site.tool("getComponent", ids=["ConfirmDialog", "Snackbar"], project="harbor-web")
        site.tool("searchIcons", query="zeppelin", project="harbor-web")
        yield site


@pytest.fixture
def addresses():
    """Each kind of page, on each platform where that matters."""
    own = ("/", "/components", "/tokens", "/icons", "/guidelines", "/health", "/usage")
    return [
        *own,
        *(f"{path}?project=harbor-android" for path in own),
        *(f"{path}?q=delete" for path in own[:5]),
        "/tokens?project=harbor-ios",
        "/component?id=harbor-web:ConfirmDialog",
        "/component?id=harbor-android:HarborButton&include=source",
        "/component?id=harbor-ios:HarborButton&format=json",
        "/guidelines?file=../guidelines/actions.md",
    ]


MARKUP = "\"'><img src=/planted onerror=planted()><script>planted()</script>{{7*191}}"
LONG = "Unbroken" + "w" * 150


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """A library with markup, and words too long for a phone, wherever it has text; `addresses` show them all."""
    name = "<img src=x onerror=planted()>"
    files = {
        "ds-mcp.toml": f"[[projects]]\nid = 'ui'\npath = 'ui'\ndescription = '''{MARKUP} {LONG}'''",
        "ui/package.json": '{"name": "ui", "version": "<script>planted()</script>"}',
        f"ui/{name}/Chip.tsx": f"""
            /** {MARKUP} [run](javascript:planted()) ![pixel](/planted) {LONG}
             * @deprecated {MARKUP} {LONG}
             * @example
             * <Chip label="</code></pre><script>planted()</script>" />
             */
            export const Chip = ({{ label = "<script>planted()</script>" }}: {{
              /** {MARKUP} {LONG} */
              label?: "<script>planted()</script>" | "{LONG}";
            }}) => <b />;
            export const {LONG} = () => <Chip />;
            """,
        f"ui/{name}.tsx": b"\xff",
        "ui/theme.css": f"""
            :root {{
              /* {MARKUP} */
              --color-quoted: "red\\" onload=\\"planted()";
              --color-image: url(/planted);
              --font-family-body: "x' onload='planted()", "</svg><script>planted()</script>", serif;
              --shadow-card: 0 1px 2px url(/planted);
              --space-{LONG}: 9999999px;
              --color-{LONG}: red;
            }}
            [data-theme="{LONG}"] {{ --color-{LONG}: blue; }}
            """,
        f"ui/icons/{name}.svg": """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" onload="planted()">
              <script>planted()</script><style>@import "/planted";</style><image href="/planted"/>
              <foreignObject><iframe src="/planted"/></foreignObject><path d="M0 0h8v8z" fill="url(/planted)"/>
            </svg>
            """,
        "ui/docs/rules.md": f"""
            # Rules `{MARKUP}` {LONG}

            {MARKUP} [run](javascript:planted()) [data](data:text/html,planted) [near](//localhost/planted)
            ![pixel](/planted) <iframe src="/planted"></iframe> <link rel="stylesheet" href="/planted">

            ## More `{MARKUP}` {LONG}

            | {LONG} | b |
            |:-:|--:|
            | `{MARKUP}` | {LONG} |

            ```"><script>planted()</script>
            </code></pre>{MARKUP} {LONG}
            ```
            """,
    }
    folder = tmp_path_factory.mktemp("awkward")
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip().encode())
    config = load_config(folder / "ds-mcp.toml")
    assert [report.failure for report in build_index(config)] == [""]
    with serving(config) as site:
        for text in (MARKUP, LONG + "x"):
            site.tool("searchComponents", query=text)
            site.tool("searchIcons", query=text)
            site.tool("getComponent", ids=[name, text])
        asked = [("/", "q"), ("/", "project"), ("/components", "q"), ("/components", "category"), ("/component", "id")]
        asked += [("/tokens", "q"), ("/icons", "q"), ("/guidelines", "q"), ("/guidelines", "file")]
        site.addresses = [
            *("/", "/?q=chip", "/components", "/tokens", "/icons", "/guidelines", "/health", "/usage"),
            *("/component?id=Chip&include=source", f"/component?id={LONG}", "/guidelines?file=docs/rules.md"),
            *(str(httpx.URL(path, params={parameter: f"{MARKUP} {LONG}"})) for path, parameter in asked),
        ]
        yield site
