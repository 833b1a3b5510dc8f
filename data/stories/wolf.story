# The pictures are in sample/story.toml.

@image wolf_1
@effect aura
Four fragments burn in her hands. The stairs are warm now, and something below is breathing.

@image wolf_2
@transition burn 1.6
@effect shielded
The heart of the sun is still alight. She has only to cut it out.
