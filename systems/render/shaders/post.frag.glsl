// Stands before the shader of a post pass, and supplies what that may use.

uniform sampler2D rf_picture;
uniform vec4 rf_viewport;
uniform float time;  // seconds; it starts again after 1024

out vec4 rf_color;

vec2 size;  // the view's, in the screen's pixels
const int rf_seed = 0;
#include "gl/noise"

// The picture so far, at a place from the view's lower left.
vec4 screen(vec2 px) {
    return vec4(texelFetch(rf_picture, ivec2(rf_viewport.xy + clamp(px, vec2(0.5), size - 0.5)), 0).rgb, 1.0);
}

vec4 post(vec2 px);

void main() {
    size = rf_viewport.zw;
    vec4 color = clamp(post(gl_FragCoord.xy - rf_viewport.xy), 0.0, 1.0);
    rf_color = vec4(color.rgb, 1.0) * color.a;
}
