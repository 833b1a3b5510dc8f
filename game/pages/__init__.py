"""The sample's screens."""
