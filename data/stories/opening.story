# Each color stands for a picture of sample/story.toml: opening_1, opening_2 and so on.

@image #80a8dc
For as long as anyone could remember, the sun came up between the two hills.

@image #741c44
@transition slash 1.3
Then the wolf caught it. It broke in his jaws, and he swallowed the heart.

@image #20305c
@transition ink 1.4
One by one the towns went dark. Now only one still has oil for its lamps.

@image #1c6868
@transition page_curl 1.2 in_out_sine
Four fragments fell into the old barrow, and the wolf went down after them.

@image #24384c
@transition crossfade 0.9
@effect blessed
A valkyrie takes up her spear. She will bring back all five.
