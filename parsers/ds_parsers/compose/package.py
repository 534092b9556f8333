"""How an app gets the library, as far as the build files prove it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.gradle import Module
from ds_parsers.compose.lexer import lex
from ds_parsers.compose.project import Project
from ds_parsers.model import Component, Package
from ds_parsers.names import words
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree

_LISTED_MODULES = 30
_PUBLISHING_BLOCK = re.compile(r"publi[cs]|maven|deploy|upload|\bpom\b", re.IGNORECASE)
_PROJECT_BLOCK = re.compile(
    r"\b(?:allprojects|subprojects|afterEvaluate|android\w*|kotlin|defaultConfig|ext|if|else|LibraryExtension)\b"
)
_PROPERTY = re.compile(r"^[ \t]*([\w.]+)[ \t]*[=:][ \t]*(.*\S)", re.MULTILINE)
_LITERAL = r"""["']([^"'$\n]+)["'](?![ \t]*[+.])"""
_COORDINATES = re.compile(
    rf"\bcoordinates\(\s*(?:\w+\s*=\s*)?{_LITERAL},\s*(?:\w+\s*=\s*)?{_LITERAL}(?:,\s*(?:\w+\s*=\s*)?{_LITERAL})?"
)
_DEPENDENCY = re.compile(r"""\b(?:implementation|api)[ (]+["']([\w.-]+):([\w.-]+)[:"']""")
_MANIFEST_PACKAGE = re.compile(r'<manifest\b[^>]*\bpackage="([\w.]+)"')


def describe_package(project: Project, themes: list[Declaration], components: Sequence[Component]) -> Package:
    setup = tuple(map(_wrapping, themes[:1]))
    build, tree = project.build, project.tree
    homes = (build.module_of((tree.root / file).resolve().parent) for file in sorted({c.file for c in components}))
    holders = dict.fromkeys(filter(None, homes))
    if not holders or build.home in holders:
        return replace(_published(project, build.home), setup=setup) if build.home else Package(setup=setup)
    scripts = (path for path in tree.files if path.name in PLATFORMS["compose"].manifests)
    modules = filter(None, (build.module_of(path.parent) for path in scripts))
    offered = (module for module in modules if module.is_published and not module.is_showcase)
    if whole := next((each for each in (*holders, *offered) if build.passed_on(each) >= holders.keys()), None):
        return replace(_published(project, whole), setup=setup)
    packages = [_published(project, module) for module in holders]
    if lines := [f"`{each.install}`" for each in packages if each.install]:
        more = f" and {len(lines) - _LISTED_MODULES} more" if lines[_LISTED_MODULES:] else ""
        setup += (f"Add the modules that you use: {', '.join(lines[:_LISTED_MODULES])}{more}.",)
    versions = {each.version for each in packages}
    return Package(name=tree.root.name, version=versions.pop() if len(versions) == 1 else "", setup=setup)


def _published(project: Project, module: Module) -> Package:
    properties = _properties(module.folder, project.tree)
    declared = _COORDINATES.search(module.script)
    group, artifact, version = declared.groups("") if declared else ("", "", "")
    group = group or _setting(module, "groupId", "group") or properties.get("GROUP") or properties.get("group", "")
    version = version or _setting(module, "version") or properties.get("VERSION_NAME") or properties.get("version", "")
    group, version = group or _inherited(project, module, "group"), version or _inherited(project, module, "version")
    artifact = artifact or _setting(module, "artifactId") or properties.get("POM_ARTIFACT_ID", "")
    if not artifact and module.is_published and "artifactId" not in module.script:
        artifact = module.folder.name
    name = f"{group}:{artifact}" if group and artifact else _advertised(project, module)
    return Package(
        name=name or module.folder.name,
        version=version,
        description=properties.get("POM_DESCRIPTION") or _setting(module, "description"),
        install=f'implementation("{name}:{version or "<version>"}")'
        if name
        else _project_dependency(module, project.tree),
    )


def namespace_of(project: Project, module: Module) -> str:
    """The package of the module's `R` class."""
    if namespace := _setting(module, "namespace"):
        return namespace
    manifest = module.folder / "src" / "main" / "AndroidManifest.xml"
    if manifest.is_file() and (package := _MANIFEST_PACKAGE.search(project.tree.read(manifest) or "")):
        return package[1]
    own = [file for path, file in project.files.items() if path.is_relative_to(module.folder)]
    imported = (file.imports["R"].removesuffix(".R") for file in own if "R" in file.imports)
    return next((name for name in imported if any(file.package.startswith(name) for file in own)), "")


def _advertised(project: Project, module: Module) -> str:
    """The coordinates in a README's dependency line that are named after this module or its package."""
    folders = (folder for folder in project.tree.ancestors() if module.folder.is_relative_to(folder))
    readmes = (path for folder in folders for path in sorted(folder.glob("*.md")) if path.stem.lower() == "readme")
    namespace = _setting(module, "namespace")
    own = words(module.folder.name)
    for group, artifact in (found for path in readmes for found in _DEPENDENCY.findall(project.tree.read(path) or "")):
        vendor = set(words(group)[1:])
        is_ours = any(vendor.intersection(words(file.package)[1:]) for file in project.showcases[:1])
        if is_ours and (words(artifact)[-len(own) :] == own or f"{group}.{artifact}" == namespace):
            return f"{group}:{artifact}"
    return ""


def _wrapping(theme: Declaration) -> str:
    required = ", ".join(f"{param.name} = …" for param in theme.params[:-1] if param.is_required)
    call = f"{theme.path}({required})" if required else theme.path
    return f"Wrap the app's content in `{call} {{ … }}` (`{theme.import_line}`)."


def _setting(module: Module, *names: str) -> str:
    """A literal that opens a line of the script: `version = "1.0"`, `version '1.0'` or `version.set("1.0")`."""
    pattern = rf"(?:^|{{)[ \t]*(?:{'|'.join(names)})(?:[ \t]*=[ \t]*|[ \t]+|\.set\(){_LITERAL}"
    found = re.search(pattern, _own_settings(module.script), re.MULTILINE)
    return found[1] if found else ""


def _inherited(project: Project, module: Module, name: str) -> str:
    """The setting of the build script above, for a module that says `group = rootProject.group`."""
    above = project.build.module_of(module.folder.parent) if f"rootProject.{name}" in module.script else None
    return _setting(above, name) if above else ""


def _own_settings(script: str) -> str:
    """The script without the blocks of dependencies and tools, which have a `group` and a `version` of their own."""
    source = lex(script)
    kept, start, position = [], 0, 0
    while (brace := source.code.find("{", position)) >= 0:
        header = source.code[max(position, source.code.rfind("\n", position, brace)) : brace]
        end = source.closers.get(brace, len(script))
        if _PUBLISHING_BLOCK.search(header):
            position = end
        elif _PROJECT_BLOCK.search(header):
            position = brace + 1
        else:
            kept.append(script[start:brace])
            start = position = end
    return "".join([*kept, script[start:]])


def _properties(folder: Path, tree: SourceTree) -> dict[str, str]:
    """The gradle.properties of a module, over those of the folders around it."""
    files = (parent / "gradle.properties" for parent in reversed((folder, *folder.parents)))
    texts = (tree.read(path) or "" for path in files if path.is_relative_to(tree.workspace) and path.is_file())
    return {name: value for text in texts for name, value in _PROPERTY.findall(text)}


def _project_dependency(module: Module, tree: SourceTree) -> str:
    """For an app in the same build, if the settings include the module under its folder's name."""
    for base in (folder for folder in module.folder.parents if folder.is_relative_to(tree.workspace)):
        path = ":".join(module.folder.relative_to(base).parts)
        for settings in (base / "settings.gradle.kts", base / "settings.gradle"):
            if settings.is_file() and re.search(rf"""["']:?{re.escape(path)}["']""", tree.read(settings) or ""):
                return f'implementation(project(":{path}"))'
    return ""
