// A canvas of the map under the fog, or under the light. Both are premultiplied.

#include "render/canvas"
#include "render/anchors"

uniform sampler2D colors;
uniform sampler2D anchors;
uniform sampler2D fog;   // light and the glow's color, at each tile; if SOFT, at its edges and corners too
                         // if LIT, the color of the light and the opacity, at all of those
uniform vec2 fog_texel;  // one over the fog texture's size
uniform vec4 fog_box;    // the view's first cell among the fog's tiles, and how many of those there are
uniform vec2 tile_count;
uniform bool is_smooth;
uniform float softness;  // the share of a tile, at each side, over which it fades toward a darker neighbor
uniform vec3 remembered;
uniform vec4 unseen;

in vec2 v_tile;
out vec4 color;

// Under a light past 1, colors brighter than this near white ever more slowly, and so keep their texture.
const float SHOULDER = 0.6;

vec3 under_light(vec3 own, vec3 light) {
    vec3 over = max(own * light - SHOULDER, 0.0);
    vec3 steepness = max(light - 1.0, 0.0) / ((1.0 - SHOULDER) * max(light - SHOULDER, 0.1));
    return own * light - over + over / (1.0 + over * steepness);
}

void main() {
    // With antialiasing a pixel's center can lie just off the quad, and a filter must not reach past it.
    vec2 border = is_smooth ? 0.5 / canvas_place.zw : vec2(0.0);
    vec2 tile = clamp(v_tile, border, tile_count - max(border, 0.001)), uv = canvas_uv(tile, is_smooth);
    vec4 texel = texture(colors, uv, is_smooth ? 0.0 : -16.0);
#if STANDING
    Anchor anchor = unpack_anchor(textureLod(anchors, canvas_uv(tile, false), 0.0));
    tile = anchor.coverage > 0.5 ? mix(tile, floor(tile) + 0.5, anchor.centered) + anchor.cell : tile;
#endif
    tile = clamp(tile + fog_box.xy, vec2(0.0), fog_box.zw - 0.001);
#if LIT || SOFT
    vec2 within = fract(tile), softened = min(within / softness, 1.0) + max(1.0 + (within - 1.0) / softness, 0.0);
    vec4 haze = textureLod(fog, (2.0 * (tile - within) + softened + 0.5) * fog_texel, 0.0);
#else
    vec4 haze = texelFetch(fog, ivec2(tile), 0);
#endif

#if LIT
    float known = haze.a;
    color = vec4(min(under_light(texel.rgb, haze.rgb * (255.0 / FULL_LIGHT)), texel.a), texel.a);
#else
    float level = haze.r * (255.0 / 127.0), known = smoothstep(0.0, 1.0, level);  // 0 unseen, 1 explored, 2 visible
    vec3 light = mix(remembered, vec3(1.0), smoothstep(1.0, 2.0, level));
    color = vec4(texel.rgb * light + (texel.rgb * 1.5 + 0.2 * texel.a) * haze.gba, texel.a);
#endif
    color = mix(unseen, color, known);
}
