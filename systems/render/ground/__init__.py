"""Draws the map. Its layers are *baked* into a canvas round the camera, which one quad then shows under the light."""

from rampfire.systems.render.ground.ground_pass import ABOVE, UNDER, GroundPass, MapView, view_of

__all__ = ["ABOVE", "UNDER", "GroundPass", "MapView", "view_of"]
