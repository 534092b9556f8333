"""Reads the composables out of a metalava API file, which the Kotlin compiler's own front end wrote."""

import re

_CLASS = re.compile(r"\b(?:class|interface|enum) ([\w.]+)")
_METHOD = re.compile(r"method (?P<before>.*?)\bvoid (?P<name>\w+)\((?P<params>.*)\)[^()]*;")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_ANNOTATION = re.compile(r"@[\w.]+(?:\([^()]*(?:\([^()]*\)[^()]*)*\))?")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>")
_NOT_FOR_KOTLIN = re.compile(r"@BytecodeOnly|@InaccessibleFromKotlin|\bprotected\b|@(?:[\w.]+\.)?RestrictTo\b")


def read_metalava(text: str) -> dict[str, set[str]]:
    """Each public composable without a result, to the names of its parameters over all overloads.

    A member of an object is named `Object.Name`; an extension or a member of a class has its bare name.
    """
    components: dict[str, set[str]] = {}
    holder = ""
    members: list[str] = []
    for line in (_STRING.sub('""', line).strip() for line in text.splitlines()):
        if line.endswith("{") and (declared := _CLASS.search(line)):
            holder, members = declared[1], []
        elif line == "}":
            is_object = holder.endswith(".Companion") or any(member.endswith(" INSTANCE;") for member in members)
            for name, params, has_receiver in filter(None, map(_composable, members)):
                if is_object and not has_receiver:
                    name = f"{holder.removesuffix('.Companion')}.{name}".removesuffix(".invoke")
                components.setdefault(name, set()).update(params)
            members = []
        else:
            members.append(line)
    return components


def _composable(line: str) -> tuple[str, list[str], bool] | None:
    method = _METHOD.match(line)
    if not method or not re.search(r"\.Composable\b", method["before"]) or _NOT_FOR_KOTLIN.search(method["before"]):
        return None
    params, removed = _ANNOTATION.sub("", method["params"]), 1
    while removed:
        params, removed = _TYPE_ARGUMENTS.subn("", params)
    declared = [[word for word in param.split() if word != "optional"] for param in params.split(",") if param.strip()]
    # A receiver is written as a first parameter that has a type and no name.
    return (
        method["name"],
        [parts[1] for parts in declared if len(parts) > 1],
        any(len(parts) == 1 for parts in declared),
    )
