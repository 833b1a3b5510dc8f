# The pictures are in sample/story.toml.

@image victory_1
@effect levitating, aura
The five fragments find one another, and lift her up through the roots of the hill.

@image victory_2
@transition glare 2.4
@effect blessed
Between the two hills, the sun comes up.
