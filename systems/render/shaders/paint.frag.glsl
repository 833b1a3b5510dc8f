// The ramp lookup, or an edge from a distance field. Alpha is straight on both sides.

#include <tables>
#include "render/ramps"
#include "render/edge"

uniform sampler2D atlas;

in vec2 v_source;
flat in vec3 v_ramps;
flat in vec3 v_edge;
in vec3 v_in_quad;
out vec4 color;

// The level is (299 R + 587 G + 114 B + 500) / 1000 of the bytes, which for a gray is the gray itself.
vec4 look_up(float ramp, vec3 rgb) {
    ivec3 weighted = ivec3(round(rgb * 255.0)) * ivec3(299, 587, 114);
    return ramp_color(ramp, (weighted.r + weighted.g + weighted.b + 500) / 1000);
}

void main() {
    color = texelFetch(atlas, ivec2(v_source), 0);
    if (v_edge.y > 0.0) {
        color = edge_color(color, floor(v_in_quad.xy), round(v_in_quad.z), v_edge);
    }
    if (v_ramps.x >= 0.0) {
        color = look_up(v_ramps.x, color.rgb) * vec4(1.0, 1.0, 1.0, color.a);
    }
    if (v_ramps.y >= 0.0) {
        color.rgb = mix(color.rgb, look_up(v_ramps.y, color.rgb).rgb, v_ramps.z);
    }
}
