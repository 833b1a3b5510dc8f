// A circle opens from `origin`.

uniform vec2 origin; // = vec2(0.5)
uniform float softness; // = 0.01

vec4 transition(vec2 uv) {
    return mix(getFromColor(uv), getToColor(uv), rf_front(rf_outward(origin, uv), softness));
}
