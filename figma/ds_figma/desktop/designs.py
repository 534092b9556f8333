"""Makes a design of Figma's answers."""

from ds_figma.design import Design, walk
from ds_figma.desktop.session import Answer, Outcome
from ds_figma.export.blocks import read_blocks
from ds_figma.export.elements import read_elements
from ds_figma.export.layers import read_layers
from ds_figma.node_ids import outermost
from ds_figma.variables import read_definitions
from ds_indexer.errors import DsError


def read_design(exported: Answer, variables: Outcome | None, node_id: str | None) -> Design:
    """Without its variables a design is still of use, as the code names most of them."""
    blocks = read_blocks(exported.texts)
    elements, is_whole = read_elements(blocks.code)
    roots, definitions, unknown = read_layers(elements), {}, []
    if not is_whole:
        unknown.append("Some of Figma's code could not be read, so layers may be missing: check the screenshot.")
    try:
        if isinstance(variables, DsError):
            raise variables
        definitions = read_definitions(variables.json) if variables else {}
    except DsError as error:
        unknown.append(f"The list of variables is missing, so only those named in the layout are mapped: {error}")
    if node_id and node_id != outermost(node_id):
        if inner := next((node for node in walk(roots) if node.id == node_id), None):
            roots = (inner,)
        else:
            unknown.append(f"Figma does not export {node_id} alone; this is the instance around it.")
    return Design(roots, blocks.styles | definitions, blocks.descriptions, tuple(unknown))
