// Blots of the new picture soak through the old, darkest at their outlines.

uniform float blots; // = 3.0

vec4 transition(vec2 uv) {
    vec2 place = rf_from(vec2(0.5), uv) * blots;
    float soak = rf_clouds(place + 0.35 * rf_noise(place * 7.0));
    float wet = rf_front(smoothstep(0.05, 0.95, soak), 0.25);
    float outline = smoothstep(0.0, 0.12, wet) * (1.0 - smoothstep(0.15, 1.0, wet));
    return rf_shaded(mix(getFromColor(uv), getToColor(uv), smoothstep(0.08, 0.2, wet)), 1.0 - 0.85 * outline);
}
