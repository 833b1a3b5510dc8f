// The old picture spins away into the distance, with the new one behind it.

uniform float turns; // = 1.0

vec4 transition(vec2 uv) {
    float gone = smoothstep(0.0, 1.0, progress);
    vec2 place = rf_turn(RF_TAU * turns * gone * progress) * rf_from(vec2(0.5), uv) / max(1.0 - gone, 1e-4);
    vec2 from = place / vec2(ratio, 1.0) + 0.5;
    return mix(rf_shaded(getToColor(uv), 0.3 + 0.7 * sqrt(progress)), getFromColor(from), rf_inside(from));
}
