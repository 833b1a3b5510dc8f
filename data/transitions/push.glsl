// The new picture pushes the old one out in `direction`.

uniform vec2 direction; // = vec2(-1.0, 0.0)

vec4 transition(vec2 uv) {
    vec2 from = uv - rf_whole_pixels(sign(direction) * progress);
    return mix(getToColor(fract(from)), getFromColor(from), rf_inside(from));
}
