"""Writes one public name as Markdown, from its signature and its docstrings."""

import re
from collections.abc import Iterable, Iterator, Mapping

import griffe

from authoring.public import INTERNAL

LINE_WIDTH = 100


class Entries:
    """Writes entries, and keeps a list of all that lacks a docstring. `links` has each public class's address."""

    def __init__(self, links: Mapping[str, str]) -> None:
        self._links = links
        self.undocumented: list[str] = []

    def of(self, it: griffe.Object, *, is_handed_out: bool = False) -> str:
        """The whole entry of a class, a function or a constant."""
        if it.is_class:
            parts = self._class(it, is_handed_out)
        elif it.is_function:
            parts = self._function(it, it.name)
        else:
            parts = [_code(f"{it.name} = {it.value}") * (len(str(it.value)) < LINE_WIDTH), self._prose(it)]
        return "\n\n".join(filter(None, [f"## {it.name}", *parts]))

    def _class(self, it: griffe.Class, is_handed_out: bool) -> Iterator[str]:
        family = [it, *it.mro()]
        maker = next((base.members["__init__"] for base in family if "__init__" in base.members), None)
        parameters = _parameters(maker) if maker and not is_handed_out else []
        yield _code(_signature(f"class {it.name}", parameters)) if parameters else ""
        yield self._prose(it)
        public_base = next((base for base in family[1:] if base.path in self._links), None)
        if public_base:
            yield f"It is a kind of [`{public_base.name}`]({self._links[public_base.path]})."
        rows = [(_starred(one), _default(one), self._meaning(family, one.name)) for one in parameters]
        tables = [_table(("Argument", "Default", "Meaning"), rows)]
        # A base class lists the fields that its subclasses share, and any other class its further keywords.
        tables.insert(int(any(name[:2] == "**" for name, *_ in rows)), _table(("Name", "Meaning"), _shared(it)))
        yield from tables

        # What a public base has is shown there.
        own = family[: family.index(public_base)] if public_base else family
        skipped = {name for base in family for name in INTERNAL.get(base.name, "").split()}
        skipped |= {one.name for one in parameters} | set(public_base.all_members if public_base else ())
        members = {name: one for base in reversed(own) for name, one in base.members.items()}
        members = {name: one for name, one in members.items() if name not in skipped and name[0] != "_"}
        names = [name for name, one in members.items() if one.is_attribute]
        names += [name for base in own for name in _section(base, "attributes") if name not in skipped]
        yield _table(("Attribute", "Meaning"), [(name, self._meaning(family, name)) for name in dict.fromkeys(names)])
        for name, method in members.items():
            if method.is_function:
                yield f"### {it.name}.{name}"
                yield from self._function(method, f"{it.name}.{name}" if "classmethod" in method.labels else name)

    def _function(self, it: griffe.Function, name: str) -> Iterator[str]:
        parameters, meanings = _parameters(it), _section(it, "parameters")
        yield _code(_signature(name, parameters, "" if str(it.returns) == "None" else f" -> {it.returns}"))
        yield self._prose(it)
        rows = [(_starred(one), _default(one), meanings[one.name]) for one in parameters if one.name in meanings]
        yield _table(("Argument", "Default", "Meaning"), rows)

    def _prose(self, it: griffe.Object) -> str:
        if not it.docstring:
            self.undocumented.append(it.path)
        return prose_of(it)

    def _meaning(self, family: list[griffe.Class], name: str) -> str:
        """What the nearest class says of a field: in a list in its docstring, or under the field."""
        for base in family:
            for kind in ("parameters", "attributes", "other parameters"):
                if name in (listed := _section(base, kind)):
                    return listed[name]
            if (member := base.members.get(name)) and member.is_attribute and member.docstring:
                return member.docstring.value
        self.undocumented.append(f"{family[0].path}.{name}")
        return ""


def prose_of(it: griffe.Object) -> str:
    """A docstring, less its lists of arguments, and with its examples fenced."""
    sections = it.docstring.parse("google", warnings=False) if it.docstring else []
    text = "\n\n".join(section.value for section in sections if section.kind.value == "text")
    return re.sub(r"^>>> .*(\n.+)*", lambda match: f"```pycon\n{match[0]}\n```", text, flags=re.MULTILINE)


def summary_of(it: griffe.Object) -> str:
    """The first sentence of a docstring, fit for a table."""
    return _cell(re.split(r"(?<=[.?])\s+(?=[A-Z`\"])|\n\n", prose_of(it))[0])


def _section(it: griffe.Object, kind: str) -> dict[str, str]:
    sections = it.docstring.parse("google", warnings=False) if it.docstring else []
    listed = (one for section in sections if section.kind.value == kind for one in section.value)
    return {one.name.lstrip("*"): one.description for one in listed}


def _shared(it: griffe.Class) -> list[tuple[str, str]]:
    return list(_section(it, "other parameters").items())


def _parameters(it: griffe.Function) -> list[griffe.Parameter]:
    return [one for one in it.parameters if one.name not in ("self", "cls") and one.name[0] != "_"]


def _starred(it: griffe.Parameter) -> str:
    return {"var_positional": "*", "var_keyword": "**"}.get(it.kind.name, "") + it.name


def _default(it: griffe.Parameter) -> str:
    return "" if it.default is None or it.kind.name.startswith("var_") else _double_quoted(str(it.default))


def _signature(name: str, parameters: list[griffe.Parameter], ending: str = "") -> str:
    words, kinds = [], [one.kind.name for one in parameters]
    for place, one in enumerate(parameters):
        if kinds[place] == "keyword_only" and not {"keyword_only", "var_positional"} & set(kinds[:place]):
            words.append("*")
        words.append(f"{_starred(one)}: {one.annotation}" + f" = {_default(one)}" * bool(_default(one)))
        if kinds[place] == "positional_only" and "positional_only" not in kinds[place + 1 :]:
            words.append("/")
    line = f"{name}({', '.join(words)}){ending}"
    lines = [f"{name}(", *(f"    {word}," for word in words), f"){ending}"]
    return line if len(line) <= LINE_WIDTH else "\n".join(lines)


def _code(text: str) -> str:
    return f"```py\n{_double_quoted(text)}\n```"


def _double_quoted(code: str) -> str:
    """Code with its strings written as in the rest of the manual."""
    return code if '"' in code else code.replace("'", '"')


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    """The last column is prose, and the others are code."""
    lines = [[*(f"`{code}`" if code else "" for code in row[:-1]), _cell(row[-1])] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in (headings, ["---"] * len(headings), *lines)) if lines else ""
