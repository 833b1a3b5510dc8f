"""A small room in which any cue can be played, for the studio, `rampfire render` and `check_laws`."""
