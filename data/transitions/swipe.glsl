// An edge travels in `direction`, and leaves the new picture behind it.

uniform vec2 direction; // = vec2(1.0, 0.0)
uniform float softness; // = 0.0

vec4 transition(vec2 uv) {
    return mix(getFromColor(uv), getToColor(uv), rf_front(rf_along(direction, uv), softness));
}
