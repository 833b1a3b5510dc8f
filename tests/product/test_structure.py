"""What the source promises to those who read it."""

import ast

from public_names import public_names
from support import ROOT


def trees(folder):
    return {path: ast.parse(path.read_text("utf-8")) for path in sorted((ROOT / folder).rglob("*.py"))}


def test_the_sample_imports_only_public_names():
    modules = public_names()
    public = {f"{module}.{name}" for module, names in modules.items() for name in names}
    imported = {
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for tree in trees("game").values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    ours = {name for name in imported if name.startswith("rampfire.") and not name.startswith("rampfire.game.")}
    assert "rampfire.systems.stage.Stage" in ours and ours - public - modules.keys() == set()


def definitions(parent):
    """Classes and public functions, less setters, which share their property's docstring."""
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield node
            yield from definitions(node)
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            is_setter = any(getattr(it, "attr", "") == "setter" for it in node.decorator_list)
            yield from () if is_setter else [node]


def test_every_class_and_public_function_in_systems_has_a_docstring():
    found = [(path, node) for path, tree in trees("systems").items() for node in (tree, *definitions(tree))]
    assert len(found) > 500
    assert [(path.name, getattr(node, "name", "")) for path, node in found if not ast.get_docstring(node)] == []
