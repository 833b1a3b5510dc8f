"""The rules. A turn resolves at once and returns cues; nothing here knows of a screen."""
