from types import SimpleNamespace

from ds_figma.instances import Instance
from ds_parsers.model import Component, Param, Signature
from ds_server.replies.figma.instances import instances_markdown


def reply(*signatures, kind="component"):
    component = Component("Row", "swiftui", "import Kit", "Kit", "Row.swift", 1, signatures, kind)
    found = SimpleNamespace(id="kit:Row", component=component, entry=SimpleNamespace(component=component))
    return instances_markdown([Instance("Row", "name", found)], with_props=True)


def overload(number, **more):
    return Signature(tuple(Param(f"part{number}x{n}", "String", required=True) for n in range(10)), **more)


def test_a_deprecated_overload_is_not_offered():
    text = reply(overload(0, deprecated=""), overload(1))
    assert ("part0x0" in text, "part1x0" in text) == (False, True)


def test_many_overloads_do_not_crowd_out_the_design():
    text = reply(*map(overload, range(40)))
    assert len(text) < 2000
    assert all(f"part0x{n}" in text for n in range(10))
    assert "getComponent has all 40 overloads." in text


def test_a_style_is_not_passed_off_as_a_view():
    assert "It is a style" in reply(overload(0), kind="style")
