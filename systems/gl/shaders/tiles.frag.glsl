// Draws every tile wipe: each tile has a threshold, and switches to the new picture when progress passes it.

#include "gl/contract.frag"

uniform sampler2D rf_order;  // the thresholds, in rows from the top
uniform float tile_px;

vec4 transition(vec2 uv) {
    ivec2 tile = min(ivec2(vec2(uv.x, 1.0 - uv.y) * rf_size / tile_px), textureSize(rf_order, 0) - 1);
    return texelFetch(rf_order, tile, 0).r < progress ? getToColor(uv) : getFromColor(uv);
}
