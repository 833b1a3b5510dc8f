"""Art and ramps. No logic."""
