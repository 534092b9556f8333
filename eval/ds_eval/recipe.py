"""The published recipe: a name-and-props template, MiniLM through sentence-transformers, and Chroma.

As a program it is the other side of the benchmark: `index EXPORT FOLDER`, then `serve FOLDER`. It is handed the
components already parsed, which is in its favour.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ds_indexer.embedding import load_encoder
from ds_indexer.store.base import BATCH_ROWS
from ds_indexer.store.embedded import chroma_client
from ds_parsers.names import words

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def document(component: dict[str, Any]) -> str:
    """From a component in the exported shape."""
    name = component["name"]
    params = {p["name"]: p["type"] for signature in component["signatures"] for p in signature["params"]}
    listed = ", ".join(f"{param}:{kind}" for param, kind in params.items()) or "no parameters"
    return (
        f"{' '.join(words(name)).capitalize()} or {name} (in code) is a {component.get('category', 'UI')} component "
        f"from the {component['project']} design system. Configurable parameters include: {listed}."
    )


class Recipe:
    def __init__(self, folder: Path) -> None:
        self._encoder = load_encoder(MODEL, folder)
        self._collection = chroma_client(folder).get_or_create_collection(
            "components", embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
        )

    def index(self, components: Sequence[dict[str, Any]]) -> None:
        for start in range(0, len(components), BATCH_ROWS):
            batch = components[start : start + BATCH_ROWS]
            documents = [document(component) for component in batch]
            self._collection.add(
                ids=[component["id"] for component in batch],
                embeddings=self._encoder.documents(documents),
                documents=documents,
                metadatas=[{"name": c["name"], "source": c.get("source", "")} for c in batch],
            )

    def search(self, query: str, limit: int) -> list[tuple[str, str]]:
        found: Any = self._collection.query(self._encoder.query(query), n_results=limit)
        return [(row["name"], text) for row, text in zip(found["metadatas"][0], found["documents"][0], strict=True)]


def _serve(folder: Path) -> None:
    from mcp.server.mcpserver import MCPServer

    recipe, server = Recipe(folder), MCPServer("recipe", log_level=None)

    @server.tool("searchComponents", structured_output=False)
    def search(query: str) -> str:
        return "\n\n".join(f"## {name}\n{text}" for name, text in recipe.search(query, 5))

    server.run("stdio")


if __name__ == "__main__":
    if sys.argv[1] == "index":
        exported = [json.loads(line) for line in Path(sys.argv[2]).read_bytes().splitlines()]
        Recipe(Path(sys.argv[3])).index(exported)
    else:
        _serve(Path(sys.argv[2]))
