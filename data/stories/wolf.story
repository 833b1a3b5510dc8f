# Each color stands for a picture of sample/story.toml: wolf_1, wolf_2 and so on.

@image #702428
@effect aura
Four fragments burn in her hands. The stairs are warm now, and something below is breathing.

@image #581838
@transition burn 1.6
@effect shielded
The heart of the sun is still alight. She has only to cut it out.
