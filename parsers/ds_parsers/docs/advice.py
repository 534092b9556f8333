"""The words that a do, don't or caution tag stands for. Without them, what to avoid reads as what to do."""

import re

from ds_parsers.names import folded, words

DO, DONT, _CAUTION = "Do:", "Don't:", "Caution:"

_LABELS = {"do": DO, "dos": DO, "dont": DONT, "donts": DONT, "donot": DONT, "avoid": DONT, "caution": _CAUTION}
# On a button or a badge these are only colours, so they count on the tags that hold advice.
_TONES = (
    dict.fromkeys(("good", "correct", "positive", "recommended"), DO)
    | dict.fromkeys(("bad", "incorrect", "wrong", "negative"), DONT)
    | dict.fromkeys(("warning", "warn", "danger"), _CAUTION)
)
_HOLDERS = frozenset(
    "admonition aside callout caption example figure guidance guideline guidelines hint note practice rule tip "
    "usage".split()
)
_BOXES = _HOLDERS | {"best", "block", "box", "card", "item", "list", "section"}
_PAIR = re.compile(r"dos?(?:and|or)?donts?")
_KIND_ATTRIBUTES = ("type", "variant", "kind", "status", "intent", "appearance")
_TEXT_ATTRIBUTES = ("title", "heading", "label", "captiontitle", "caption", "text", "description")
_ATTRIBUTE = re.compile(r"""\s([\w-]++)(?:=\{?\s*(?:"([^"]*)"|'([^']*)'|`([^`]*)`)|(?=[\s/>]))""")


def label_of(word: str) -> str:
    return _LABELS.get(folded(word), "")


def is_pair(tag: str) -> bool:
    """Whether it is a `<DoDont>`, which says nothing of which side its content is on."""
    return _PAIR.search(folded(tag.rpartition(".")[2])) is not None


def advice_in_tag(tag: str, written: str) -> str:
    """The label and the captions of an opening tag, on one line."""
    attributes = {folded(name): "".join(quoted) for name, *quoted in _ATTRIBUTE.findall(written)}
    own = "".join(word for word in words(tag.rpartition(".")[2]) if word not in _BOXES)
    holds_advice = is_pair(tag) or own in _LABELS or not _HOLDERS.isdisjoint(words(tag))
    labels = _LABELS | _TONES if holds_advice else _LABELS
    flags = [name for name, value in attributes.items() if not value]
    kinds = [folded(attributes.get(name, "")) for name in _KIND_ATTRIBUTES]
    label = next((labels[kind] for kind in (*kinds, *flags) if kind in labels), (_LABELS | _TONES).get(own, ""))
    if not label and not holds_advice:
        return ""
    captions = " — ".join(filter(None, map(attributes.get, _TEXT_ATTRIBUTES)))
    sides = [f"{_LABELS[name]} {value}" for name, value in attributes.items() if value and name in _LABELS]
    if not captions and written.endswith("/>"):
        label = ""
    return " ".join(" ".join((label, captions, *sides)).split())


def advice_in_directive(written: str) -> str:
    """The label and the title of `:::warning Title`."""
    kind, _, title = re.sub(r"[\[\]]", " ", written).strip(": ").partition(" ")
    label = (_LABELS | _TONES).get(folded(kind))
    return f"{label} {title.strip()}".strip() if label else ""
