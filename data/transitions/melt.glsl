// The old picture runs down the screen in strips.

uniform float strip_px; // = 10.0

vec4 transition(vec2 uv) {
    float strip = floor(uv.x * rf_size.x / max(strip_px, 0.01));
    float fallen = rf_front(0.7 * rf_noise(vec2(strip * 0.17, 0.0)) + 0.3 * rf_random(vec2(strip, 9.0)), 2.0);
    vec2 from = uv + rf_whole_pixels(vec2(0.0, fallen * (0.3 + 0.7 * fallen)));
    float shadow = 0.5 * (1.0 - fallen) * exp(-max(from.y - 1.0, 0.0) * 16.0);
    return from.y > 1.0 ? rf_shaded(getToColor(uv), 1.0 - shadow) : getFromColor(from);
}
