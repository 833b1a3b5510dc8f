"""Writes the reference from the docstrings: uv run --group docs docs/make_reference.py"""

import sys

from authoring.reference import make_pages, stale_pages

if __name__ == "__main__":
    pages, undocumented = make_pages()
    for path in stale_pages(pages):
        if path in pages:
            path.write_text(pages[path], "utf-8", newline="\n")
        else:
            path.unlink()
    if undocumented:
        sys.exit("\n  ".join(["These are public, and have no docstring:", *undocumented]))
