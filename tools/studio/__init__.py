"""A window in which to make an effect."""
