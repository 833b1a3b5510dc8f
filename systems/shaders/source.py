"""Parses a shader: one GLSL function, with its uniforms' defaults in comments, as gl-transitions have them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rampfire.components import RampfireError, checks
from rampfire.components.color import checked_color, to_unit
from rampfire.systems.shaders.options import Option
from rampfire.systems.shaders.stills import still_pixels

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
MAX_SOURCE_CHARACTERS = 1 << 18
MAX_SAMPLERS = 4

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_UNIFORM = re.compile(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+([^;]{1,1000});")
_DEFAULT = re.compile(r"(?://|/\*)\s*=\s*(\w+\s*\([^)]*\)|[-+.\w]+(?: *[-+*/] *[.\d]+)*)")
_TYPE = re.compile(r"(float|int|bool)|([ib]?)vec([234])")
# The host declares these, and a file made for another host may declare them again.
_SUPPLIED = re.compile(
    r"\buniform\s+(?:\w+p\s+)?float\s+(?:progress|ratio)\s*;|^[ \t]*#[ \t]*(?:version|extension).*", re.MULTILINE
)
# The start of a message as Mesa, NVIDIA, and AMD or Apple write it.
_PLACE = re.compile(r"(?:\d+:(\d+)\(\d+\)|\d+\((\d+)\) ?): (?:\w+ )?error[^:\n]*: *(.*)|ERROR: \d+:(\d+): *(.*)")


@dataclass(frozen=True)
class ShaderSource:
    """A parsed shader: its code, and an option for each of its uniforms."""

    name: str
    """For messages: a built-in name, or the path as the user gave it."""
    code: str
    """With its comments blanked, line for line."""
    options: Mapping[str, Option] = field(compare=False, repr=False)
    """One for each uniform."""


def parse_shader(name: str, text: str, function: str) -> ShaderSource:
    """Parse a shader's text, which must define `vec4 function(vec2)`. `name` is what errors call it."""
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise RampfireError(f"{name}: a shader may be at most {MAX_SOURCE_CHARACTERS:,} characters")
    code = _SUPPLIED.sub(_blanked, _COMMENT.sub(_blanked, text))
    if not re.search(rf"\bvec4\s+{function}\s*\(", code):
        raise RampfireError(f"{name}: the shader must be UTF-8 text that defines vec4 {function}(vec2)")
    options = dict(_options(name, text, code))
    if sum(option.check is _checked_image for option in options.values()) > MAX_SAMPLERS:
        raise RampfireError(f"{name}: a shader may take at most {MAX_SAMPLERS} images of its own")
    # Any other character that is left is an error, which the compiler should place.
    return ShaderSource(name, code.encode("ascii", "replace").decode().replace("\0", "?"), options)


def uniform_types(source: ShaderSource) -> dict[str, str]:
    """The GLSL type of each of a shader's uniforms, by name."""
    return {name.strip(): kind for kind, names in _UNIFORM.findall(source.code) for name in names.split(",")}


def compile_error(source: ShaderSource, log: str) -> RampfireError:
    """An error that leads a driver's log back to the line of the user's file.

    The user's code must come last in what was compiled, after a `#line 1`.
    """
    if place := _PLACE.search(log):
        line, cause = (group for group in place.groups() if group is not None)
        last_line = source.code.count("\n") + 1
        return RampfireError(f"{source.name}, line {min(int(line), last_line)}: {cause.strip()}")
    return RampfireError(f"{source.name}: {log.splitlines()[0]}")


def _blanked(match: re.Match[str]) -> str:
    """Spaces in its place, so that the code and the text keep the same offsets."""
    return re.sub(r"[^\n]", " ", match[0])


def _options(file: str, text: str, code: str) -> Iterator[tuple[str, Option]]:
    """A default stands in a comment after its name, or after the semicolon for all that have none."""
    for uniform in _UNIFORM.finditer(code):
        place = f"{file}, line {code.count(chr(10), 0, uniform.start()) + 1}"
        kind, start = uniform[1], uniform.start(2)
        if "[" in uniform[2] or "=" in uniform[2] or not (kind == "sampler2D" or _TYPE.fullmatch(kind)):
            raise RampfireError(f"{place}: a uniform is a number, bool, vector or sampler2D, and `// = 1` its default")
        shared = _DEFAULT.match(text[uniform.end() : uniform.end() + 1000].lstrip(" \t"))
        for part in uniform[2].split(","):
            own = _DEFAULT.search(text, start, start + len(part)) or shared
            start += len(part) + 1
            if kind == "sampler2D":
                yield part.strip(), Option(None, _checked_image)
            else:
                check = partial(_checked_value, kind)
                yield part.strip(), Option(check(f"{place}: the default", _literal(own[1]) if own else 0), check)


def _literal(text: str) -> Any:
    try:
        parts = re.sub(r"^\w+\s*\(|\)$", "", text).replace("true", "1").replace("false", "0").split(",")
        numbers = [float(part.strip().removesuffix("f")) for part in parts]
    except ValueError:
        return text
    return numbers[0] if len(numbers) == 1 else numbers


def _checked_value(kind: str, name: str, value: Any) -> Any:
    """A value for a uniform of this GLSL type.

    A vec2 may be a direction's name, and a vec3 or vec4 a color's. One number fills a whole vector.
    """
    count = int(kind[-1]) if "vec" in kind else 1
    if isinstance(value, str) and kind == "vec2":
        value = DIRECTIONS.get(value, value)
    elif kind in ("vec3", "vec4") and _is_color(value):
        value = to_unit(checked_color(name, value))[:count]
    parts = list(value) if hasattr(value, "__len__") and not isinstance(value, str) else [value] * count
    if len(parts) != count:
        raise RampfireError(f"{name} must be a {kind}, not {value!r}")
    numbers = [checks.number(name, part, -(2**31), 2**31 - 1) for part in parts]
    if kind[0] in "ib":
        numbers = [checks.whole(name, int(number) if number == int(number) else number) for number in numbers]
    return tuple(numbers) if count > 1 else numbers[0]


def _is_color(value: Any) -> bool:
    """Is it a color's text, or its bytes? Floats, and whole numbers up to 1, are GLSL's own values."""
    if isinstance(value, tuple | list):
        return all(type(part) is int for part in value) and max(value, default=0) > 1
    return isinstance(value, str)


def _checked_image(name: str, image: Any) -> Any:
    if image is None:
        raise RampfireError(f"{name} is a sampler2D, so it needs an image")
    return still_pixels(image)
