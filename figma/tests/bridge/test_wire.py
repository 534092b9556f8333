import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.bridge import wire

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(allow_nan=False) | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


def test_undefined_is_none_in_a_map_of_the_width_that_msgpackr_writes():
    frame = b"\xde\x00\x04\xa9requestId\xa1r\xa2ok\xc3\xa4data\xde\x00\x01\xa1w\xd4\x00\x00\xa5error\xd4\x00\x00"
    answer = wire.decode_answer(frame)
    assert (answer.request_id, answer.error, wire.decode(answer.result(), dict)) == ("r", None, {"w": None})


@given(VALUES)
def test_any_data_survives_a_relay(value):
    from_plugin = wire.decode_answer(msgspec.msgpack.encode({"ok": True, "data": [value]}))
    relayed = wire.decode_answer(wire.encode(wire.Answer(ok=True, data=from_plugin.result())))
    assert wire.decode(relayed.result(), list) == [value]


@given(st.binary(max_size=12))
def test_any_bytes_are_a_value_or_unreadable(noise):
    try:
        assert isinstance(wire.decode(b"\x81" + noise, dict), dict)
    except wire.Unreadable as error:
        assert str(error).startswith("the message")


@pytest.mark.parametrize("depth", [300, 100_000])
def test_deep_data_is_refused_however_much_the_stack_allows(depth):
    frame = b"\x82\xa2ok\xc3\xa4data" + b"\x91" * depth + b"\xc0"
    with pytest.raises(wire.TooDeep):
        wire.decode(wire.decode_answer(frame).result(), list)


def test_nesting_is_refused_just_past_the_limit():
    assert wire.decode(b"\x91" * wire.MAX_NESTING + b"\xc0", list)
    with pytest.raises(wire.TooDeep):
        wire.decode(b"\x91" * (wire.MAX_NESTING + 1) + b"\xc0", list)


def test_half_an_emoji_spoils_neither_its_message_nor_an_image_with_the_same_bytes():
    half = b"\xed\xa0\xbd"
    cut, longer = msgspec.Raw(b"\xa6Hi " + half), msgspec.Raw(b"\xd9\x2b" + b"x" * 40 + half)
    answer = wire.decode_answer(msgspec.msgpack.encode({"error": cut, "ok": True, "data": [{"a": longer}, half]}))
    assert answer.error == "Hi \ufffd"
    assert wire.decode(answer.result(), list) == [{"a": "x" * 40 + "\ufffd"}, half]
    assert wire.decode(msgspec.msgpack.encode([cut]), list) == ["Hi \ufffd"]


def test_no_number_is_sent_as_one_that_javascript_reads_as_a_bigint():
    sent = wire.with_doubles({"track": [{"at": 2**33}, -(2**33), 7, True]})
    assert repr(sent) == "{'track': [{'at': 8589934592.0}, -8589934592.0, 7, True]}"
