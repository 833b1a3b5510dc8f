"""The command line, and drawing with no display."""
