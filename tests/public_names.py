"""The names that users are promised, as the reference lists them."""

import re

from support import ROOT


def public_names():
    """A set of names for each public module."""
    text = (ROOT / "docs" / "reference.md").read_text("utf-8")
    sections = re.findall(r"^## `(.+)`\n((?:(?!## ).*\n)*)", text, re.MULTILINE)
    return {module: set(re.findall(r"^\| \[`(\w+)`\]", section, re.MULTILINE)) for module, section in sections}
