"""The sample roguelike. It uses only what any user may use."""
