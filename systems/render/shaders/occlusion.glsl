// Lets what stands on the map hide what is behind it.

#include "render/anchors"
#include "render/canvas"

uniform sampler2D anchors;
uniform vec4 occluder_box;   // the view's first cell, and how many there are
uniform vec2 occluder_tile;  // a cell's size in world pixels

// The share of a point that shows, for something whose own place is at `depth`. Both are in world pixels.
float unhidden(vec2 world, float depth) {
    vec2 tile = world / occluder_tile - occluder_box.xy;
    Anchor it = unpack_anchor(textureLod(anchors, canvas_uv(tile, false), 0.0));
    bool is_inside = all(greaterThanEqual(tile, vec2(0.0))) && all(lessThan(tile, occluder_box.zw));
    // What is level with it, to within a quarter of a cell, is not hidden.
    bool is_in_front = floor(tile.y) + it.cell.y + 0.5 + it.depth < depth / occluder_tile.y - occluder_box.y - 0.25;
    return is_inside && is_in_front ? 1.0 - it.coverage : 1.0;
}
