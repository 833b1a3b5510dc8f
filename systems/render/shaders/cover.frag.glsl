// Ground fire and gas, worked out on a grid of 16 art pixels to the tile.

#include <tables>
#include "render/ramps"
#include "render/occlusion"

uniform sampler2D cover;  // each tile's density, and how well it is seen
uniform vec2 cover_texel;
uniform vec2 first_tile;
uniform vec2 tile_count;
uniform vec2 tile_size;
uniform float ramp;
uniform vec2 drift;  // in tiles, for two layers that fade in and out by turns, so that the motion loops
uniform float share;  // the first layer's

in vec2 v_tile;
out vec4 color;

const int rf_seed = 0;
#include "gl/noise"

float density_at(vec2 tile) {
    return textureLod(cover, clamp(tile, vec2(0.5), tile_count - 0.5) * cover_texel, 0.0).r;
}

float moving_noise(vec2 place, vec2 way) {
    float mixed = mix(rf_noise(place - way * drift.y + 31.0), rf_noise(place - way * drift.x), share) - 0.5;
    // A mean of two has less contrast than either.
    return 0.5 + mixed * inversesqrt(share * share + (1.0 - share) * (1.0 - share));
}

void main() {
    vec2 tile = (floor(clamp(v_tile, vec2(0.0), tile_count - 0.001) * 16.0) + 0.5) / 16.0, place = first_tile + tile;
    float seen = texelFetch(cover, ivec2(tile), 0).g;
#if GAS
    float billow = 0.65 * moving_noise(place * 1.3, vec2(0.9, 0.4)) + 0.35 * rf_noise(place * 3.7);
    float thickness = clamp(density_at(tile) * (0.25 + 1.2 * billow) - 0.12, 0.0, 1.0);
    thickness = floor(thickness * 6.0 + 0.7) / 6.0;
    float level = 0.4 + 0.5 * billow, alpha = 0.4 * thickness, covering = 0.85;
#else
    // Tongues stand in rows, each hot at its root.
    float rows = 1.4 * place.y + 0.45 * rf_noise(vec2(place.x * 2.3, 0.0)), height = fract(rows);
    float lick = moving_noise(vec2(place.x * 5.0 + 17.0 * floor(rows), place.y * 1.8), vec2(0.0, 8.0));
    vec2 root = tile - vec2(0.0, height / 1.4 - 0.15);
    float fuel = min(1.3 * density_at(root), min(2.0 * density_at(floor(root) + 0.5), 1.0));
    float heat = (fuel * (0.3 + 0.95 * lick) - 0.85 * height - 0.2) * min(0.3 + 5.0 * height, 1.0);
    float level = 0.36 + floor(heat * 7.0) / 7.0, alpha = heat > 0.0 ? 1.0 : 0.0, covering = 0.8;
    alpha *= unhidden((first_tile + v_tile) * tile_size, (place.y + 0.3) * tile_size.y);
#endif
    vec4 texel = ramp_color(ramp, int(clamp(level, 0.0, 1.0) * 255.0));
    color = vec4(texel.rgb, covering) * texel.a * alpha * seen;
}
