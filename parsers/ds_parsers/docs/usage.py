"""Which names a piece of example code calls, and where it gets them from."""

import re

_COMMENT = re.compile(r"(?<!\S)//.*|/\*(?s:.*?)(?:\*/|\Z)")
_ELEMENT = re.compile(r"<(?<![\w)]<)([A-Z][\w.]*)")
_CALL = re.compile(r"\b(?:(fun|func|function|class|struct|interface|enum|object|extension)\s+)?(\w[\w.]*+)(?=\s*[({])")
_DECLARED = re.compile(r"(?:const|let|function|class) ([A-Z]\w*)")
_MODULE_IMPORT = re.compile(r"""import\s([\w\s{},*$]{1,2000}?)\sfrom\s*['"]([^'"]+)""")
_PACKAGE_IMPORT = re.compile(r"^import ([\w.]+)\.(\w+)$", re.MULTILINE)


def used_names(code: str, *, elements: bool) -> set[str]:
    """The names that are rendered as elements, or else called, leaving out those that the code itself declares."""
    code = _COMMENT.sub("", code) if "//" in code or "/*" in code else code
    if elements:
        return set(_ELEMENT.findall(code)) - set(_DECLARED.findall(code))
    calls = _CALL.findall(code)
    called = {form for _, name in calls for form in (name, name.rpartition(".")[2])}
    return called - {name for keyword, name in calls if keyword}


def imported_names(code: str) -> dict[str, str]:
    """Each name that the code imports, with the module or package that it comes from."""
    found = {name: package for package, name in _PACKAGE_IMPORT.findall(code)}
    for names, module in _MODULE_IMPORT.findall(code):
        found.update(dict.fromkeys(re.findall(r"\w+", names), module))
    return found
