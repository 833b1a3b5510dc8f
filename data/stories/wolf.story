@image story_barrow
@effect aura
Four fragments burn in her hands. The stairs are warm now, and something below is breathing.

@image story_wolf
@transition burn 1.6
@effect shielded
The heart of the sun is still alight. She has only to cut it out.
