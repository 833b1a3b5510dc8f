// An *anchor* says of a texel that it is part of something that stands: a wall, a blade of grass or a tall tile.
// It has the light and the fog of the cell that this stands on, and it hides the bodies that are behind that.

const float ANCHOR_REACH = 63.0;

struct Anchor {
    vec2 cell;       // the way to the cell that it stands on
    vec2 centered;   // for each axis, 1 to take the light of that cell's middle, so that no fog beside it dims it
    float depth;     // in cells, from that cell's middle
    float coverage;
};

vec4 pack_anchor(Anchor it) {
    vec2 cell = (clamp(it.cell, -ANCHOR_REACH, ANCHOR_REACH) + ANCHOR_REACH) * 2.0 + it.centered;
    return vec4(cell / 255.0, it.depth * 0.5 + 0.5, it.coverage);
}

Anchor unpack_anchor(vec4 texel) {
    vec2 bytes = round(texel.xy * 255.0), cell = floor(bytes * 0.5);
    return Anchor(cell - ANCHOR_REACH, bytes - 2.0 * cell, texel.z * 2.0 - 1.0, texel.w);
}
