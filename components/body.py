"""Where an entity stands and what it looks like."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal, cast

from rampfire.components import checks
from rampfire.components.clips import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.tracking import HUGE, Check, Tracked

MAX_SPAN_TILES = 32
MAX_SIDE_PX = 4096
MAX_PARTS = 64

Anchor = Literal["center", "feet"] | tuple[float, float]


@dataclass
class Position(Tracked):
    """A place in tiles, x right and y up. It may be fractional."""

    x: float = 0
    y: float = 0

    field_checks: ClassVar[Mapping[str, Check]] = {"x": checks.number, "y": checks.number}
    least_numbers: ClassVar[Mapping[str, float]] = {"x": -HUGE, "y": -HUGE}


@dataclass(frozen=True)
class Part:
    """One more image of a body, such as its armor or its sword."""

    image: ImageSource
    _: KW_ONLY
    ramp: RampSource | None = None
    offset: tuple[int, int] = (0, 0)
    """From the middle of the sprite's image to its own, in that image's pixels, right and up."""
    frame: FrameChoice = None
    """By default it keeps to the sprite's frame or clip, where it has the same ones."""
    behind: bool = False
    """It goes under the sprite's own image, as a cloak does."""

    def __post_init__(self) -> None:
        checked_image("Part.image", self.image)
        checked_ramp("Part.ramp", self.ramp)
        vars(self).update(frame=checked_frame("Part.frame", self.frame))
        vars(self).update(offset=checks.whole_pair("Part.offset", self.offset, -MAX_SIDE_PX, MAX_SIDE_PX))


def _checked_parts(name: str, parts: Any) -> tuple[Part, ...]:
    """A tuple, since a change inside a list would go unreported."""
    if not isinstance(parts, list | tuple) or len(parts) > MAX_PARTS:
        raise RampfireError(f"{name} must be a list of up to {MAX_PARTS} images or Parts, not {parts!r}")
    return tuple(it if isinstance(it, Part) else Part(it) for it in parts)


def _checked_anchor(name: str, anchor: Any) -> Anchor:
    if not isinstance(anchor, str):
        return checks.pair(name, anchor, -MAX_SIDE_PX, 2 * MAX_SIDE_PX)
    if anchor not in ("center", "feet"):
        raise RampfireError(f"{name} must be 'center', 'feet' or a pixel (x, y), not {anchor!r}")
    return cast(Anchor, anchor)


def _checked_box(name: str, box: Any) -> tuple[int, int, int, int] | None:
    if box is None:
        return None
    if isinstance(box, str) or not hasattr(box, "__len__") or len(box) != 4:
        raise RampfireError(f"{name} must be (left, top, width, height) in pixels, not {box!r}")
    corner = checks.whole_pair(f"{name}'s corner", box[:2], -MAX_SIDE_PX, MAX_SIDE_PX)
    return *corner, *checks.whole_pair(f"{name}'s size", box[2:], 1, MAX_SIDE_PX)


@dataclass
class Sprite(Tracked):
    """An image that stands on the entity's `Position`."""

    image: ImageSource
    """A built-in name, a name given to `stage.images.add`, a file path, a `Sheet` or `Clips`."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """Colors the image by its luma. Built-in art has a ramp of its own by default."""
    frame: FrameChoice = None
    """By default the first, but an animated image plays. An animation starts when it is chosen."""
    layer: float = 0
    """Higher layers draw in front."""
    scale: float = 1
    angle: float = 0
    """Degrees clockwise, as in arcade."""
    flip_x: bool = False
    flip_y: bool = False
    color: Color = "white"
    """Multiplies the image. Its alpha fades the body and its effects."""
    visible: bool = True
    span: tuple[float, float] = (1, 1)
    """The tiles that it stands on, around its position. It is seen when any of them is."""
    remembered: bool = False
    """Scenery stays on explored ground when out of sight, dimmed and without its effects."""
    seed: int | None = None
    """Takes the place of the entity's id in everything random."""
    anchor: Anchor = "center"
    """The image's middle, or a pixel from its top left, lies on the position. "feet" stand on the tile's lower edge."""
    box: tuple[int, int, int, int] | None = None
    """The figure that effects fit, as left, top, width and height in the image. By default its pixels tell."""
    parts: Sequence[Part | ImageSource] = ()
    """More images of the same body, each over those before it. They read back as a tuple of `Part`s."""
    restarts: int = field(default=0, init=False, repr=False, compare=False)

    field_checks: ClassVar[Mapping[str, Check]] = {
        "image": checked_image,
        "ramp": checked_ramp,
        "frame": checked_frame,
        "layer": checks.number,
        "scale": checks.not_negative,
        "angle": checks.number,
        "color": checked_color,
        "span": lambda name, span: checks.pair(name, span, 1, MAX_SPAN_TILES),
        "anchor": _checked_anchor,
        "box": _checked_box,
        "parts": _checked_parts,
        "seed": lambda name, seed: seed if seed is None else checks.whole(name, seed),
    }
    least_numbers: ClassVar[Mapping[str, float]] = {"layer": -HUGE, "scale": 0, "angle": -HUGE}

    def restart(self) -> None:
        """Play its animation from the start again."""
        self.restarts += 1


@dataclass
class Lively(Tracked):
    """Brings art with one frame to life: it breathes, and cues make it lean, wind up, recoil and squash.

    It moves by whole pixels of the art. Clips that the art has of its own are kept.
    """

    strength: float = 1
    """From 0 to 2."""

    field_checks: ClassVar[Mapping[str, Check]] = {"strength": checks.between(0, 2)}
