"""The vocabulary in which effects describe themselves.

A look is one class. It answers two questions, `uses_sprite` and `needs_pass`, from which `EntityEffectSystem` derives
its route, and its `build` adds its rows to the draw plan. Lengths named `_px` are world pixels. Offsets, sizes and
motion are in body sizes, so that one effect fits a rat and a dragon.
"""

from rampfire.components.looks.attachments import Bar, Tether
from rampfire.components.looks.colors import Fade, Flash, Recolor, Tint
from rampfire.components.looks.emitter import Emitter
from rampfire.components.looks.light import Light
from rampfire.components.looks.look import Look
from rampfire.components.looks.motion import Hold, Motion
from rampfire.components.looks.overlays import Decal, Icon, Overlay
from rampfire.components.looks.posture import Posture
from rampfire.components.looks.shader import Dissolve, Shader
from rampfire.components.looks.shapes import Afterimage, Arcs, Flames, Glow, Outline, Silhouette, Vines

__all__ = [
    "Afterimage",
    "Arcs",
    "Bar",
    "Decal",
    "Dissolve",
    "Emitter",
    "Fade",
    "Flames",
    "Flash",
    "Glow",
    "Hold",
    "Icon",
    "Light",
    "Look",
    "Motion",
    "Outline",
    "Overlay",
    "Posture",
    "Recolor",
    "Shader",
    "Silhouette",
    "Tether",
    "Tint",
    "Vines",
]
