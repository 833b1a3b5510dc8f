// Grains of the new picture appear at random.

uniform float grain_px; // = 4.0

vec4 transition(vec2 uv) {
    return mix(getFromColor(uv), getToColor(uv), rf_front(rf_random(uv * rf_size / max(grain_px, 0.01)), 0.1));
}
