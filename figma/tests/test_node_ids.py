from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.node_ids import Target, outermost, read_target
from ds_indexer.errors import DsError


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("37:8588", Target("37:8588")),
        (" 37-8588\n", Target("37:8588")),
        ("37%3a8588", Target("37:8588")),
        ("#37:8588", Target("37:8588")),
        ("node-id=37-8588", Target("37:8588")),
        ("I1-2;3-4", Target("I1:2;3:4")),
        ("@https://www.figma.com/design/Ab1/결제?node-id=37-8588&t=x-4", Target("37:8588", "Ab1")),
        ("figma.com/file/Ab1/A%20B?type=design&amp;node-id=37%3A8588#9", Target("37:8588", "Ab1")),
        ("[Pay](https://www.figma.com/design/Ab1/branch/Br2/Pay?node-id=1-2).", Target("1:2", "Br2")),
        ("https://www.figma.com/proto/Ab1/P?starting-point-node-id=9-9&node-id=I1-2%3B3-4", Target("I1:2;3:4", "Ab1")),
        (None, Target()),
        ("", Target()),
        ("Selection", Target()),
    ],
)
def test_a_node_is_read_in_any_spelling(text, target):
    assert read_target(text) == target


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://www.figma.com/design/Ab1/Pay", "names a file but no node"),
        ("https://www.figma.com/design/Ab1/Pay?node-id=", "not a node id"),
        ("Checkout", "not a node id"),
        ("1:2, 1:3", "not a node id"),
        ("1" * 3000, "the limit is 2000"),
    ],
)
def test_a_mistake_is_never_taken_for_the_selection(text, cause):
    with pytest.raises(DsError, match=cause):
        read_target(text)


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 10**6)), min_size=1, max_size=4))
def test_a_link_gives_back_the_id_that_it_was_made_of(pairs):
    parts = [f"{first}:{second}" for first, second in pairs]
    node_id = "I" * (len(parts) > 1) + ";".join(parts)
    for spelt in (quote(node_id), node_id.replace(":", "-")):
        assert read_target(f"https://www.figma.com/design/K/N?node-id={spelt}&m=dev").node_id == node_id
    assert outermost(node_id) == parts[0]
