// A tile's picture through its ramp, turned, and resized to its paint. Where it shrinks, each texel is a mean.

#include <tables>
#include "render/ramps"

uniform sampler2D atlas;

in vec2 v_offset;
flat in vec4 v_source;  // the picture's corner, and the paint's size
flat in vec4 v_ramps;
flat in vec4 v_figure;  // zw: the picture's size
flat in vec4 v_edge;    // x: its turn, as in the plan
out vec4 color;

const float MOST_SAMPLES = 16.0;

// `at` runs from 0 to 1 over the paint.
vec4 picture(vec2 at) {
    int turn = int(v_edge.x);
    at = mix(at, 1.0 - at, vec2((turn >> 2) & 1, (turn >> 3) & 1));
    at = (turn & 1) == 1 ? vec2(1.0 - at.y, at.x) : at;
    at = (turn & 2) == 2 ? 1.0 - at : at;
    vec4 texel = texelFetch(atlas, ivec2(v_source.xy + min(at * v_figure.zw + 1e-3, v_figure.zw - 0.5)), 0);
    return v_ramps.x < 0.0 ? texel : look_up(v_ramps.x, texel.rgb) * vec4(1.0, 1.0, 1.0, texel.a);
}

void main() {
    vec2 own = (int(v_edge.x) & 1) == 1 ? v_figure.wz : v_figure.zw;
    // One sample for each of the picture's pixels; or many, where a texel does not hold a whole number of those.
    vec2 ratio = max(own / v_source.zw, 1.0), is_uneven = step(0.01, abs(ratio - round(ratio)));
    vec2 count = min(max(round(ratio), is_uneven * MOST_SAMPLES), MOST_SAMPLES);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < count.y; y++) {
        for (float x = 0.5; x < count.x; x++) {
            vec4 texel = picture((floor(v_offset) + vec2(x, y) / count) / v_source.zw);
            sum += vec4(texel.rgb, 1.0) * texel.a;
        }
    }
    color = vec4(sum.rgb / max(sum.a, 1e-6), sum.a / (count.x * count.y));
}
