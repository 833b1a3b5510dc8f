// Each tile has three specks, which fall onto it again and again. Everything is a closed form of the tile and the time.

const int rf_seed = 0;
#include "gl/noise"

uniform sampler2D sight;  // for each tile: 0 if it is out of sight, 1 if it is ground, and between for a wall
uniform mat3 to_clip;
uniform vec2 first_tile;
uniform vec2 tile_count;
uniform vec2 tile_size;
uniform float pixel;  // one of the art's, in world pixels
uniform float time;
uniform float kind;   // 0 rain, 1 snow, 2 ash
uniform float strength;
uniform float wind;
uniform vec4 tint;

out vec2 v_px;           // in the art's pixels, from the speck's foot
flat out vec4 v_shape;   // its length, its slant, the radius of its splash or 0, and its width
flat out vec4 v_color;

bool is_seen(vec2 tile) {
    bool is_inside = all(greaterThanEqual(tile, vec2(0.0))) && all(lessThan(tile, tile_count));
    return is_inside && texelFetch(sight, ivec2(clamp(tile, vec2(0.0), tile_count - 1.0)), 0).r > 0.5;
}

void main() {
    int speck = gl_VertexID / 6, vertex = gl_VertexID % 3, place = speck / 3, columns = int(tile_count.x);
    vec2 tile = vec2(place % columns, place / columns), key = (first_tile + tile) * 4.0 + vec2(speck % 3, kind);
    // Each rate goes a whole number of times into the loop of time.
    bool is_rain = kind == 0.0;
    float cycles = time * (is_rain ? 1.75 : kind == 1.0 ? 0.3125 : 0.21875) + rf_random(key), age = fract(cycles);
    vec2 life = key + vec2(17.0, 131.0) * mod(floor(cycles), 32.0);
    vec2 landing = tile + vec2(rf_random(life + 1000.0), rf_random(life + 2000.0));
    float chance = rf_random(life + 3000.0), height = FALL * max(1.0 - age / (is_rain ? 0.7 : 0.85), 0.0);
    float sway = is_rain ? 0.0 : 0.22 * min(height, 1.0) * sin(height * 2.6 + 40.0 * chance);
    vec2 at = landing + vec2(sway - wind * height, height);

    bool is_large = fract(chance * 37.0) < 0.3, is_ember = kind == 2.0 && fract(chance * 91.0) < 0.16;
    float side = is_large ? 2.0 : 1.0, splash = is_rain && height == 0.0 ? 1.0 + floor((age - 0.7) * 9.0) : 0.0;
    v_shape = is_rain ? vec4(5.0 + 2.0 * side, -wind, splash, 1.0) : vec4(side, 0.0, 0.0, side);
    v_color = is_ember ? vec4(1.0, 0.55, 0.15, tint.a) : tint * vec4(vec3(is_large ? 1.0 : 0.85), 1.0);
    v_color.a *= min(age * 6.0, 1.0) * min((1.0 - age) * 6.0, 1.0);

    vec2 leg = vec2(vertex == 1, vertex == 2), corner = gl_VertexID % 6 < 3 ? leg : 1.0 - leg;
    float reach = ceil(v_shape.x * v_shape.y * sign(v_shape.y));
    vec2 low = splash > 0.0 ? vec2(-3.0, -2.0) : vec2(v_shape.y < 0.0 ? -reach : 0.0, 0.0);
    vec2 size_px = splash > 0.0 ? vec2(7.0, 5.0) : vec2(reach + v_shape.w, v_shape.x);
    v_px = low + corner * size_px;
    vec2 foot = floor((first_tile + at) * tile_size / pixel);
    vec3 clip = to_clip * vec3((foot + v_px) * pixel, 1.0);
    // All of it must be over ground that is in sight, as the tile that it falls on is.
    vec2 first = (foot + low) * pixel / tile_size - first_tile, last = first + size_px * pixel / tile_size - 1e-3;
    bool is_ground = texelFetch(sight, ivec2(tile), 0).r > 0.9;
    bool shows = is_ground && is_seen(first) && is_seen(last) && chance < strength * (is_rain ? 0.5 : 0.8);
    shows = shows && is_seen(vec2(first.x, last.y)) && is_seen(vec2(last.x, first.y));
    gl_Position = shows ? vec4(clip.xy, 0.0, clip.z) : vec4(0.0, 0.0, 0.0, 1.0);
}
