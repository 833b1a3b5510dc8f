// Finds a place in a canvas, which wraps round.

uniform vec4 canvas_place;  // the texel of the view's first cell, and the texels across and up a cell
uniform vec2 canvas_texel;  // one over its size

// `tile` counts from the view's first cell.
vec2 canvas_uv(vec2 tile, bool is_smooth) {
    vec2 texels = tile * canvas_place.zw;
    return (canvas_place.xy + (is_smooth ? texels : floor(texels) + 0.5)) * canvas_texel;
}
