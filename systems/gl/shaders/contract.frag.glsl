// The gl-transitions contract, and helpers of ours named rf_*. It is compiled ahead of every transition's file.
// Colors are premultiplied, so a plain mix() of translucent pictures has no fringe.

uniform sampler2D rf_old;
uniform sampler2D rf_new;
uniform float progress;
uniform float ratio;     // width over height
uniform vec2 rf_size;    // in the window's units
uniform vec2 rf_pixels;  // in the screen's pixels
uniform int rf_seed;

#include "gl/noise"

out vec4 rf_color;

const float RF_TAU = 6.2831853;

vec4 getFromColor(vec2 uv) {
    return textureLod(rf_old, uv, 0.0);
}

vec4 getToColor(vec2 uv) {
    return textureLod(rf_new, uv, 0.0);
}

vec4 rf_sample(sampler2D image, vec2 uv) {
    return textureLod(image, uv, 0.0);
}
#define texture2D rf_sample

// 1 on the picture and 0 off it.
float rf_inside(vec2 uv) {
    return float(uv == clamp(uv, 0.0, 1.0));
}

// From `origin`, in heights of the picture both ways, so that circles are round.
vec2 rf_from(vec2 origin, vec2 uv) {
    return (uv - origin) * vec2(ratio, 1.0);
}

// How far `uv` is from `origin`: 1 at the farthest corner.
float rf_outward(vec2 origin, vec2 uv) {
    return length(rf_from(origin, uv)) / length(max(origin, 1.0 - origin) * vec2(ratio, 1.0));
}

// How far `uv` is along `direction`: 0 at the first corner and 1 at the last.
float rf_along(vec2 direction, vec2 uv) {
    return 0.5 + dot(uv - 0.5, direction) / max(abs(direction.x) + abs(direction.y), 1e-6);
}

// How far a pixel has changed, if its `turn` (0 to 1) comes as progress passes it and its change takes `span`.
// It is 0 everywhere at the start and 1 everywhere at the end.
float rf_front(float turn, float span) {
    return clamp((progress * (1.0 + span) - turn) / max(span, 1e-6), 0.0, 1.0);
}

// The nearest shift by whole pixels, which keeps a moving picture sharp.
vec2 rf_whole_pixels(vec2 shift) {
    return floor(shift * rf_pixels + 0.5) / rf_pixels;
}

mat2 rf_turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec4 rf_over(vec4 top, vec4 under) {
    return top + under * (1.0 - top.a);
}

vec4 rf_shaded(vec4 color, float light) {
    return vec4(min(color.rgb * light, color.a), color.a);
}

vec4 transition(vec2 uv);

void main() {
    rf_color = clamp(transition(gl_FragCoord.xy / rf_pixels), 0.0, 1.0);
}
