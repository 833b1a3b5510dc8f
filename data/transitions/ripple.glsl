// A drop falls at `origin`, and the new picture spreads with its rings.

uniform vec2 origin; // = vec2(0.5)
uniform float rings; // = 4.0

vec4 transition(vec2 uv) {
    float passed = rf_front(rf_outward(origin, uv), 0.8), swell = pow(max(sin(0.5 * RF_TAU * passed), 1e-4), 2.0);
    vec2 outward = normalize(rf_from(origin, uv) + 1e-6);
    float slope = sin(RF_TAU * rings * passed) * swell;
    vec2 from = uv + outward / vec2(ratio, 1.0) * slope * 0.028;
    vec4 water = mix(getFromColor(from), getToColor(from), smoothstep(0.3, 0.7, passed));
    return rf_shaded(water, 1.0 + slope * (0.12 + 0.25 * dot(outward, vec2(-0.6, 0.8))));
}
