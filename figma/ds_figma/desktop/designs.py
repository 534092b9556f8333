"""Makes a design of Figma's answers."""

from ds_figma.design import Design, walk
from ds_figma.desktop.session import Answer
from ds_figma.export.blocks import Blocks
from ds_figma.export.layers import read_layers
from ds_figma.export.metadata import Outline
from ds_figma.node_ids import outermost
from ds_figma.variables import read_definitions
from ds_indexer.errors import DsError


def read_design(blocks: Blocks, variables: Answer | DsError | None, node_id: str | None) -> Design:
    """Without its variables a design is still of use, as the code names most of them."""
    roots, definitions, unknown = read_layers(blocks.code), {}, []
    try:
        if isinstance(variables, DsError):
            raise variables
        definitions = read_definitions(variables.text) if variables else {}
    except DsError as error:
        unknown.append(f"The list of variables is missing, so only those named in the layout are mapped: {error}")
    if node_id and node_id != outermost(node_id):
        if inner := next((node for node in walk(roots) if node.id == node_id), None):
            roots = (inner,)
        else:
            unknown.append(f"Figma does not export {node_id} alone; this is the instance around it.")
    return Design(roots, blocks.styles | definitions, blocks.descriptions, tuple(unknown))


def parts_to_ask_for(outline: list[Outline]) -> list[Outline]:
    """An only child would be too large again, so its children stand for it."""
    parts, level = outline[1:] and outline, outline
    while len(level) == 1 and (level := [part for part in level[0].children if part.id == outermost(part.id)]):
        parts = level
    return parts
