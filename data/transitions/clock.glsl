// Hands sweep round from twelve.

uniform int hands; // = 1
uniform float softness; // = 0.004

vec4 transition(vec2 uv) {
    vec2 place = rf_from(vec2(0.5), uv);
    float turn = fract(atan(place.x + 1e-7, place.y) / RF_TAU * float(hands));
    return mix(getFromColor(uv), getToColor(uv), rf_front(turn, softness));
}
