// Stands before a look's shader, and supplies what that may use. Alpha is straight.

uniform sampler2D paints;
uniform float time;  // seconds; it starts again after LOOP_SECONDS

in vec2 v_px;
flat in vec4 v_source;
flat in vec4 v_figure;
flat in vec3 v_job;
flat in mat4 v_values;
out vec4 rf_color;

vec2 size;          // the figure's box, in its own pixels
float figure_unit;  // how many of those stand for one of a 16 pixel figure's
bool is_smooth;     // false for pixel art
float entered;      // from 0 to 1 as the effect enters
int rf_seed;

#include "gl/noise"

// The sprite's pixel there, which is clear anywhere off the sprite.
vec4 sprite(vec2 px) {
    vec2 place = floor(px) + v_figure.xy, inside = clamp(place, vec2(0.0), v_source.zw - 1.0);
    return place == inside ? texelFetch(paints, ivec2(v_source.xy + inside), 0) : vec4(0.0);
}

// From 0 to 1, how far a pixel of coarse art is a lone dark one, such as an eye, which a pale ramp would wash out.
float rf_dot(vec2 px) {
    const vec2 RIGHT = vec2(1.0, 0.0), UP = RIGHT.yx;
    vec4 around = min(min(sprite(px - RIGHT), sprite(px + RIGHT)), min(sprite(px - UP), sprite(px + UP)));
    return smoothstep(0.005, 0.03, around.g - sprite(px).g) * around.a * float(figure_unit < 1.4);
}

// From 0 to 1, `hz` times a second, and with no jump when the time starts again.
float cycle(float hz) {
    return fract(time * (floor(hz * LOOP_SECONDS + 0.5) / LOOP_SECONDS) + rf_random(vec2(-1.0)));
}

vec4 look(vec2 px);
void rf_set_values();

void main() {
#if COPY
    rf_color = texelFetch(paints, ivec2(gl_FragCoord.xy), 0);
#else
    size = v_figure.zw;
    figure_unit = max(sqrt(size.x * size.y), 0.75 * max(size.x, size.y)) / 16.0;
    is_smooth = v_job.z > 0.0;
    entered = v_job.x;
    rf_seed = int(v_job.y);
    rf_set_values();
    vec2 px = floor(v_px) + 0.5;
    vec4 before = sprite(px), after = clamp(look(px), 0.0, 1.0);
    float alpha = mix(before.a, after.a, entered);
    rf_color = vec4(alpha > 0.0 ? mix(before.rgb * before.a, after.rgb * after.a, entered) / alpha : after.rgb, alpha);
#endif
}
