"""Adds to the build of the site: a check of the reference, and a page for each source file that is linked."""

import logging
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from authoring.reference import DOCS, make_pages, stale_pages

LINK = re.compile(r"(?<=\]\()(?!http|#)([^)#]+)[^)]*")
log = logging.getLogger("mkdocs.hooks")


def on_pre_build(**_: object) -> None:
    """Warn, which fails a strict build, if the reference is out of date or incomplete."""
    pages, undocumented = make_pages()
    for path in stale_pages(pages):
        log.warning("%s is out of date: run docs/make_reference.py", path.name)
    for name in undocumented:
        log.warning("%s is public, and has no docstring", name)


def on_files(files: Files, config: MkDocsConfig) -> None:
    """A git host shows the source that a page links to, so the site must too."""
    linked = {
        _source_at(page, link[1]) for page in files.documentation_pages() for link in LINK.finditer(page.content_string)
    }
    for path in sorted(linked - {None}):
        files.append(
            File.generated(config, _address(path), content=_listing(path), inclusion=InclusionLevel.NOT_IN_NAV)
        )


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """Point links to the source at the pages that `on_files` made."""

    def relinked(link: re.Match[str]) -> str:
        path = _source_at(page.file, link[1])
        return posixpath.relpath(_address(path), posixpath.dirname(page.file.src_uri) or ".") if path else link[0]

    return LINK.sub(relinked, markdown)


def _source_at(page: File, link: str) -> Path | None:
    """What a link leads to, if that exists and is no part of the site."""
    path = (DOCS / page.src_uri).parent.joinpath(link).resolve()
    return path if path.exists() and (path.suffix == ".py" or not path.is_relative_to(DOCS.resolve())) else None


def _address(path: Path) -> str:
    return f"source/{path.relative_to(DOCS.parent.resolve()).as_posix().replace('.', '-')}.md"


def _listing(path: Path) -> str:
    """A page with the text of a file, or of each file in a folder."""
    parts = [f"# {path.name}"]
    for file in sorted(path.glob("*.*")) if path.is_dir() else [path]:
        text = file.read_text("utf-8", "replace")
        parts.append(f"`{file.relative_to(DOCS.parent.resolve()).as_posix()}`")
        parts.append("This file is not text." if "\0" in text else f"````\n{text}````")
    return "\n\n".join(parts)
