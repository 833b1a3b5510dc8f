// Some tiles as one shape, on the art's pixel grid. With IS_AREA it is a spell's, and otherwise a mark on the ground.

#include "render/occlusion"

const int rf_seed = 0;
#include "gl/noise"

uniform sampler2D shape;  // for each tile, whether the shape shows there, and how far through its time it is
uniform vec2 shape_texel;
uniform vec2 first_tile;
uniform vec2 tile_count;
uniform vec2 tile_size;
uniform vec2 pixels;  // of the art, across and up a tile
uniform float style;
uniform vec4 colors[8];
uniform float opacity;
uniform float time;

in vec2 v_tile;
out vec4 color;

vec2 blended(vec2 tile) {
    return textureLod(shape, clamp(tile, vec2(0.5), tile_count - 0.5) * shape_texel, 0.0).rg;
}

float is_in(vec2 tile) {
    return blended(floor(tile) + 0.5).r;
}

// Each of these gives a heat from 0 to 1, an opacity, and how much of what is behind it is covered.

#if IS_AREA
// A bright front, and behind it tongues that leap up, tear apart and die down.
vec3 blaze(vec2 place, float inside, float age) {
    float lick = 0.6 * rf_noise(vec2(place.x * 3.2, place.y * 1.7 - age * 3.4)) + 0.4 * rf_noise(vec2(place.x * 6.5, place.y * 3.6 - age * 6.0) + 9.0);
    float fuel = min(age * 9.0 + 0.4, 1.0) * (1.25 - 1.05 * age);
    float heat = min(fuel + (lick - 0.62) * (0.7 + 1.3 * age), (inside - 0.5 + 0.55 * (lick - 0.4)) * 2.2);
    return vec3(0.3 + 0.72 * min(heat, 1.0), float(heat > 0.06) * mix(0.95, 0.8, age), 0.85);
}

// A crest that runs along the ground, and glints that it leaves behind.
vec3 wave(vec2 place, float inside, float age) {
    float grain = rf_random(place * pixels), swirl = rf_noise(place * 2.6);
    float crest = 1.0 - abs(age - 0.1) * 5.5 + 0.35 * (swirl - 0.5), fading = 1.0 - age;
    float glint = step(0.985 - 0.03 * fading, fract(grain + floor(age * 5.0) * 0.37));
    float shows = step(0.5, inside + 0.3 * (swirl - 0.5)) * step(-0.08, age);
    float body = 0.42 * ceil(fading * (0.5 + swirl) * 3.0) / 3.0;
    return vec3(max(0.5 + 0.5 * max(crest, 0.0), glint), shows * max(max(step(0.2, crest) * 0.9, glint), body), 0.7);
}

// Puffs that roll out, hang and thin away.
vec3 cloud(vec2 place, float inside, float age) {
    vec2 drift = vec2(0.25, 0.5) * age;
    float puff = 0.65 * rf_noise((place - drift) * 1.6) + 0.35 * rf_noise((place + drift) * 3.4);
    float lit = puff - 0.65 * rf_noise((place - drift + vec2(-0.1, 0.14)) * 1.6) - 0.35 * rf_noise((place + drift + vec2(-0.1, 0.14)) * 3.4);
    float thickness = min(min(age * 5.0, (1.0 - age) * 2.2), 1.0) * min(inside * 1.5, 1.0) + puff - 1.0;
    return vec3(0.52 + 1.5 * lit + 0.2 * puff, min(ceil(max(thickness, 0.0) * 5.0) / 3.0, 1.0) * 0.62, 0.95);
}
#else
// A pale line round the whole shape, over a wash or over stripes that crawl.
vec3 marked(vec2 tile, vec2 place, float age) {
    vec2 step_px = 1.0 / pixels, slant = vec2(step_px.x, -step_px.y);
    float inner = is_in(tile + step_px) * is_in(tile - step_px) * is_in(tile + slant) * is_in(tile - slant);
    float shows = is_in(tile) * step(0.0, age) * step(age, 1.0);
    if (style == PATH) {
        vec2 away = abs(fract(tile) - 0.5) * 16.0;
        return vec3(away.x + away.y < 2.2 ? 0.95 : 0.15, shows * float(away.x + away.y < 3.4) * 0.9, 1.0);
    }
    float stripe = step(0.5, fract((place.x + place.y) * 2.0 - time * 1.5));
    float wash = style == WARNING ? 0.2 + 0.24 * stripe : 0.24;
    return inner < 0.5 ? vec3(0.86, shows * 0.9, 1.0) : vec3(5.0 / 7.0, shows * wash, 0.8);
}
#endif

void main() {
    vec2 tile = (floor(clamp(v_tile, vec2(0.0), tile_count - 0.001) * pixels) + 0.5) / pixels, place = first_tile + tile;
#if IS_AREA
    vec2 found = blended(tile);
    float age = found.g + 0.12 * (rf_noise(place * 2.3 + 5.0) - 0.5);
    vec3 look = style == BLAZE ? blaze(place, found.r, age) : style == WAVE ? wave(place, found.r, age) : cloud(place, found.r, age);
    // It ends at the edge of its tiles, so that none of it falls on a wall or on ground that is out of sight.
    look.y *= step(age, 1.0) * step(found.g, 1.0) * is_in(tile);
    float depth = style == WAVE ? 1e9 : (place.y - 0.5) * tile_size.y;
#else
    vec3 look = marked(tile, place, blended(floor(tile) + 0.5).g);
    float depth = 1e9;
#endif
    vec4 texel = colors[int(clamp(look.x, 0.0, 1.0) * 7.0 + 0.5)];
    color = vec4(texel.rgb, look.z) * texel.a * look.y * opacity * unhidden((first_tile + v_tile) * tile_size, depth);
}
