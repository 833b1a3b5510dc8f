// The old picture parts down the middle, and the new one comes up out of the dark.

vec4 transition(vec2 uv) {
    float side = uv.x < 0.5 ? -1.0 : 1.0, ajar = abs(uv.x - 0.5) - 0.5 * progress;
    vec4 door = getFromColor(uv - rf_whole_pixels(vec2(0.5 * side * progress, 0.0)));
    float shadow = 0.6 * (1.0 - progress) * exp(min(ajar, 0.0) * ratio * 14.0);
    vec4 room = rf_shaded(getToColor(uv), (0.35 + 0.65 * sqrt(progress)) * (1.0 - shadow));
    return ajar < 0.0 ? room : door;
}
