"""Reads the GLSL that transitions and looks bring. It needs no window."""
