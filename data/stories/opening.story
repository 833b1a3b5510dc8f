# The pictures are in sample/story.toml.

@image opening_1
For as long as anyone could remember, the sun came up between the two hills.

@image opening_2
@transition slash 1.3
Then the wolf caught it. It broke in his jaws, and he swallowed the heart.

@image opening_3
@transition ink 1.4
One by one the towns went dark. Now only one still has oil for its lamps.

@image opening_4
@transition page_curl 1.2 in_out_sine
Four fragments fell into the old barrow, and the wolf went down after them.

@image opening_5
@transition crossfade 0.9
@effect blessed
A valkyrie takes up her spear. She will bring back all five.
