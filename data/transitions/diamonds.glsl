// Diamonds grow until they meet, in a band that travels in `direction`.

uniform vec2 direction; // = vec2(1.0, 0.0)
uniform float diamond_px; // = 56.0

vec4 transition(vec2 uv) {
    vec2 side = max(diamond_px, 1.0) / rf_size, within = fract(uv / side) - 0.5;
    float grown = rf_front(rf_along(direction, clamp(uv - within * side, 0.0, 1.0)), 0.8);
    return abs(within.x) + abs(within.y) < grown * 1.001 ? getToColor(uv) : getFromColor(uv);
}
