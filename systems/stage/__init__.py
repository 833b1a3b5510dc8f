"""The one object that a game holds."""

from rampfire.systems.stage.camera import FollowCamera
from rampfire.systems.stage.stage import Stage

__all__ = ["FollowCamera", "Stage"]
