"""Makes the pages of the reference from the source, without importing it."""

from pathlib import Path

import griffe

from authoring.entries import Entries, prose_of, summary_of
from authoring.public import HANDED_OUT, MODULES, TYPES

DOCS = Path(__file__).parent.parent
NOTICE = "<!-- Made from the docstrings by docs/make_reference.py. Edit those, and run it again. -->"
INDEX = """# Reference

This lists every public name. Each links to its signature, its defaults and its units. These names, and what the manual
says of them, keep working from release to release. Anything else may change.

Signatures use a few [type aliases](reference/types.md), such as `ImageSource`. The [glossary](glossary.md) explains
words such as *body*, *cue* and *ramp*."""
TYPES_PAGE = """# Type aliases

These names appear in the signatures of the [reference](../reference.md). They say what you may pass, and are not for
importing."""


class RecordsAreDataclasses(griffe.Extension):
    """Tells griffe that our `@record` makes an `__init__` as `@dataclass` does."""

    def on_class_instance(self, *, cls: griffe.Class, **_: object) -> None:
        for decorator in cls.decorators:
            if str(decorator.value) == "record":
                decorator.value = griffe.ExprName("dataclass", parent=griffe.ExprName("dataclasses"))


def make_pages() -> tuple[dict[Path, str], list[str]]:
    """The text of each page, and the public names, fields and arguments that have no docstring."""
    find = _load()
    exported = {module: _exports(find(module)) for module in MODULES}
    links = {it.path: _address(module, it) for module, names in exported.items() for it in names}
    entries, index, pages = Entries(links), [INDEX], {}
    for module, names in exported.items():
        guides = ", ".join(f"[{_title(page)}](../{page}.md)" for page in MODULES[module].split())
        extras = [find(path) for path in HANDED_OUT.get(module, ())]
        pages[f"reference/{_page(module)}"] = [
            f"# `{module}`",
            prose_of(find(module)),
            f"Learn it from: {guides}. See also [all public names](../reference.md) and the [type aliases](types.md).",
            ", ".join(f"[`{it.name}`](#{it.name.lower()})" for it in names + extras),
            *(entries.of(it, is_handed_out=it in extras) for it in names + extras),
        ]
        rows = [f"| [`{it.name}`](reference/{_address(module, it)}) | {summary_of(it)} |" for it in names]
        index += [f"## `{module}`", "\n".join(["| Name | Is |", "| --- | --- |", *rows])]
    pages["reference.md"] = index
    pages["reference/types.md"] = [TYPES_PAGE, *(entries.of(it) for it in sorted(map(find, TYPES), key=_name))]
    texts = {DOCS / name: "\n\n".join([NOTICE, *parts]) + "\n" for name, parts in pages.items()}
    return texts, entries.undocumented


def stale_pages(pages: dict[Path, str]) -> list[Path]:
    """The files that differ from these pages, are missing or are left over."""
    kept = {path: path.read_text("utf-8") for path in (*DOCS.glob("reference.md"), *DOCS.glob("reference/*.md"))}
    return sorted(path for path in pages.keys() | kept.keys() if pages.get(path) != kept.get(path))


def _load():
    """A function that finds an object by its dotted path. Our folders are loaded as parts of one namespace."""
    loader = griffe.GriffeLoader(extensions=griffe.load_extensions(RecordsAreDataclasses), allow_inspection=False)
    loader.load("rampfire", try_relative_path=False)

    def find(path: str) -> griffe.Object:
        return _target(loader.modules_collection[path])

    return find


def _target(it: griffe.Object | griffe.Alias) -> griffe.Object:
    return it.final_target if it.is_alias else it


def _exports(module: griffe.Module) -> list[griffe.Object]:
    return sorted((it for name in module.exports if not (it := _target(module[str(name)])).is_module), key=_name)


def _name(it: griffe.Object) -> str:
    return it.name.lower()


def _page(module: str) -> str:
    return f"{module.rpartition('.')[2]}.md"


def _address(module: str, it: griffe.Object) -> str:
    return f"{_page(module)}#{it.name.lower()}"


def _title(page: str) -> str:
    return (DOCS / f"{page}.md").read_text("utf-8").partition("\n")[0].removeprefix("# ")
