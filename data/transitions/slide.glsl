// The new picture slides in over the old, which stays still and falls into its shadow.

uniform vec2 direction; // = vec2(-1.0, 0.0)

vec4 transition(vec2 uv) {
    vec2 from = uv + rf_whole_pixels(sign(direction) * (1.0 - progress));
    float gap = length(rf_from(clamp(from, 0.0, 1.0), from));
    float shadow = 0.45 * progress + 0.4 * min(8.0 * progress, 1.0) * exp(-gap * 22.0);
    return mix(rf_shaded(getFromColor(uv), 1.0 - shadow), getToColor(from), rf_inside(from));
}
