"""The pieces that effects are made of. An effect's `describe` returns a list of these.

Offsets, sizes and speeds are in *body sizes*, the width and height of the figure's box, so that one effect fits a rat
and a dragon. Lengths named `_px` are in world pixels.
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
