"""The built-in shapes. A file here is a tile wipe of that name."""
