"""Color ramps: by name, from palette files, and extracted from recolored sprites."""

from rampfire.systems.ramps.atlas import read_atlas, save_atlas
from rampfire.systems.ramps.extract import Fit, extract_ramp, through_ramp
from rampfire.systems.ramps.files import read_ramps
from rampfire.systems.ramps.library import Ramps

__all__ = ["Fit", "Ramps", "extract_ramp", "read_atlas", "read_ramps", "save_atlas", "through_ramp"]
