@image story_night
@effect levitating, aura
The five fragments find one another, and lift her up through the roots of the hill.

@image story_day
@transition glare 2.4
@effect blessed
Between the two hills, the sun comes up.
