uniform sampler2D paints;
uniform usampler2D cells;  // a region's corner and its size, each as x | y << 16
uniform sampler2D fog;     // light and the glow's color, at each tile; if SOFT, at its edges and corners too
                           // if LIT, the color of the light and the opacity, at all of those
uniform vec2 fog_texel;    // one over the fog texture's size
uniform vec2 tile_count;

// The share of a tile, at each side, over which it fades toward a darker neighbor. Its middle stays exact.
const float SOFT_EDGE = 0.4;

in vec2 v_tile;
out vec4 color;

vec2 unpack(uint pair) {
    return vec2(ivec2(pair & 0xFFFFu, pair >> 16));
}

void main() {
    // With antialiasing a pixel's center can lie just off the quad.
    vec2 tile = clamp(v_tile, vec2(0.0), tile_count - 0.001);
    vec2 within = fract(tile);
#if LIT
    vec4 shine = textureLod(fog, (2.0 * tile + 0.5) * fog_texel, 0.0);
    vec4 haze = shine.aaaa;
#elif SOFT
    vec2 softened = min(within / SOFT_EDGE, 1.0) + max(1.0 + (within - 1.0) / SOFT_EDGE, 0.0);
    vec4 haze = textureLod(fog, (2.0 * (tile - within) + softened + 0.5) * fog_texel, 0.0);
#else
    vec4 haze = texelFetch(fog, ivec2(tile), 0);
#endif
    if (haze.r == 0.0) {
        discard;
    }

    uvec2 cell = texelFetch(cells, ivec2(tile), 0).xy;
    vec4 texel = texelFetch(paints, ivec2(unpack(cell.x)) + ivec2(within * unpack(cell.y)), 0);
#if LIT
    float alpha = cell.y == 0u ? 0.0 : texel.a * shine.a;
    color = vec4(min(texel.rgb * shine.rgb * (255.0 / FULL_LIGHT), 1.0), 1.0) * alpha;
#else
    float level = haze.r * (255.0 / 127.0);  // 0 unseen, 1 explored, 2 visible
    float alpha = cell.y == 0u ? 0.0 : texel.a * smoothstep(0.0, 1.0, level);
    vec3 light = mix(REMEMBERED, vec3(1.0), smoothstep(1.0, 2.0, level));
    color = vec4(texel.rgb * light + (texel.rgb * 1.5 + 0.2) * haze.gba, 1.0) * alpha;
#endif
}
