"""The stage, which is the one object that a game holds, its parts, and a camera for it."""

from rampfire.systems.stage.camera import FollowCamera
from rampfire.systems.stage.stage import Stage

__all__ = ["FollowCamera", "Stage"]
