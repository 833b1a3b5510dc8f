# Each color stands for a picture of sample/story.toml: victory_1, victory_2 and so on.

@image #d89838
@effect levitating, aura
The five fragments find one another, and lift her up through the roots of the hill.

@image #e88880
@transition glare 2.4
@effect blessed
Between the two hills, the sun comes up.
