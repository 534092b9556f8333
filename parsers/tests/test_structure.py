from ds_parsers.model import Component
from ds_parsers.structure import relate


def related(files, **facts):
    components = [Component(name, "react", "", "kit", file, 1, **facts) for name, file in files.items()]
    return {component.name: component for component in relate(components)}


def test_members_and_named_pieces_are_parts_but_variants_and_strangers_are_not():
    found = related(
        {
            "Card": "card/Card.tsx",
            "CardHeader": "card/CardHeader.tsx",
            "Card.Media": "card/Media.tsx",
            "CardGrid": "card/CardGrid.tsx",
            "Page": "page/Page.tsx",
            "PageControl": "dots/PageControl.tsx",
        }
    )
    assert {name: c.parent for name, c in found.items() if c.parent} == {"CardHeader": "Card", "Card.Media": "Card"}


def test_a_category_is_the_folder_that_groups_components_not_the_one_that_holds_one():
    found = related({"Switch": "src/formControls/Switch/Switch.tsx", "Box": "src/Box.tsx"})
    assert (found["Switch"].category, found["Box"].category) == ("form controls", "components")


def test_only_the_librarys_other_components_count_as_building_blocks():
    assert related({"A": "A.tsx", "B": "B.tsx"}, uses=("A", "B", "Private", "B"))["A"].uses == ("B",)
