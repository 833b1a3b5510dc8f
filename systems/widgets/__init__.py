"""Things to draw over a scene. They need no esper world, and no `arcade.gui`."""

from rampfire.systems.widgets.hex_menu import HexMenu
from rampfire.systems.widgets.image import ImageWidget
from rampfire.systems.widgets.minimap import Minimap
from rampfire.systems.widgets.sun_meter import SunMeter
from rampfire.systems.widgets.widget import Widget

__all__ = ["HexMenu", "ImageWidget", "Minimap", "SunMeter", "Widget"]
