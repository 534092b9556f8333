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


def test_nesting_is_refused_just_past_the_limit():
    assert wire.decode(b"\x91" * wire.MAX_NESTING + b"\xc0", list)
    with pytest.raises(wire.TooDeep):
        wire.decode(b"\x91" * (wire.MAX_NESTING + 1) + b"\xc0", list)
