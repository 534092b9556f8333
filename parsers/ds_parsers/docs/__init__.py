"""What a library's Markdown says: its sections, and each component's page and examples."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ds_parsers.model import Component, Section
    from ds_parsers.platforms import Platform
    from ds_parsers.tree import SourceTree


def read_docs(
    tree: SourceTree, components: Sequence[Component], platform: Platform
) -> tuple[tuple[Component, ...], tuple[Section, ...]]:
    # Imported on use, so that splitting a fetched page at call time loads none of the indexing code.
    from ds_parsers.docs.examples import add_examples
    from ds_parsers.docs.join import join_pages
    from ds_parsers.docs.pages import find_pages
    from ds_parsers.docs.titles import with_distinct_titles

    pages = find_pages(tree, components, platform)
    documented = add_examples(tree, join_pages(components, pages), pages, platform)
    return documented, with_distinct_titles([section for page in pages for section in page.sections])
