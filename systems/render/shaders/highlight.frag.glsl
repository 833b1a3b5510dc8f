// Some tiles, marked: a pale line round them all, over a wash or over stripes that crawl; or a dot on each.

#include "render/shape"

uniform float time;

float is_in(vec2 tile) {
    return blended(floor(tile) + 0.5).r;
}

void main() {
    vec2 tile = on_grid(), place = first_tile + tile, step_px = 1.0 / min(pixels, 16.0), slant = step_px * vec2(1, -1);
    float inner = is_in(tile + step_px) * is_in(tile - step_px) * is_in(tile + slant) * is_in(tile - slant);
    float stripe = step(0.5, fract((place.x + place.y) * 2.0 - time * 1.5)), age = blended(floor(tile) + 0.5).g;
    float wash = STYLE == WARNING ? 0.2 + 0.24 * stripe : 0.24;
    vec3 look = inner < 0.5 ? vec3(0.75, 0.9, 1.0) : vec3(4.0 / 7.0, wash, 0.8);
    if (STYLE == PATH) {
        float away = dot(abs(fract(tile) - 0.5), vec2(16.0));
        look = vec3(away < 2.2 ? 0.85 : 0.05, float(away < 3.4) * 0.9, 1.0);
    }
    look.y *= is_in(tile) * step(0.0, age) * step(age, 1.0);
    color = painted(look, 1e9);
}
