"""Keeps what is built from a project for as long as its generation of the index lives."""

from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from ds_catalog.project import Project


def per_project[*Ts, T](build: Callable[[Project, *Ts], T]) -> Callable[[Project, *Ts], T]:
    """The result must not hold the project."""
    built: WeakKeyDictionary[Project, dict[Hashable, T]] = WeakKeyDictionary()

    def cached(project: Project, *others: *Ts) -> T:
        results = built.setdefault(project, {})
        if others not in results:
            results[others] = build(project, *others)
        return results[others]

    return cached
