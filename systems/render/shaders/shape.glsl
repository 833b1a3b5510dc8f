// What areas and highlights share: a small texture with a texel for each tile, and a ramp of eight colors.

#include "render/occlusion"

uniform sampler2D shape;
uniform vec2 shape_texel;
uniform float shape_row;  // where this shape begins in it
uniform vec2 first_tile;
uniform vec2 tile_count;
uniform vec2 tile_size;
uniform vec2 pixels;  // of the art, across and up a tile
uniform vec4 colors[8];
uniform float opacity;

in vec2 v_tile;
out vec4 color;

// The middle of this fragment's pixel of the art, in tiles from the first.
vec2 on_grid() {
    return (floor(clamp(v_tile, vec2(0.0), tile_count - 0.001) * pixels) + 0.5) / pixels;
}

vec4 blended(vec2 tile) {
    return textureLod(shape, (clamp(tile, vec2(0.5), tile_count - 0.5) + vec2(0.0, shape_row)) * shape_texel, 0.0);
}

// `look` is a level of the ramp, an opacity, and how much of what is behind it is covered.
vec4 painted(vec3 look, float depth) {
    vec4 texel = colors[int(clamp(look.x, 0.0, 1.0) * 7.0 + 0.5)];
    return vec4(texel.rgb, look.z) * texel.a * look.y * opacity * unhidden((first_tile + v_tile) * tile_size, depth);
}
