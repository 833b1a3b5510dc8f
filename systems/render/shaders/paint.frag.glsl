// The ramp lookup, or an edge from a distance field. Each KIND has a program. Alpha is straight on both sides.

#include <tables>
#include "render/ramps"

uniform sampler2D atlas;

#include "render/edge"

in vec2 v_offset;
flat in vec4 v_source;
flat in vec4 v_ramps;
flat in vec4 v_figure;
flat in vec4 v_edge;
out vec4 color;

void main() {
    if (KIND >= OUTLINE) {
        vec2 origin = v_figure.xy, box = v_figure.zw;
        Edge it = Edge(v_source.xy, v_source.zw, origin, box, KIND, v_edge.y, v_edge.z, v_edge.w, v_ramps.w > 0.0);
        color = it.radius > 0.0 ? edge_color(it, floor(v_offset) + 0.5 - origin) : vec4(0.0);
    } else {
        color = texelFetch(atlas, ivec2(v_source.xy + v_offset), 0);
    }
    if (v_ramps.x >= 0.0) {
        color = look_up(v_ramps.x, color.rgb) * vec4(1.0, 1.0, 1.0, color.a);
    }
    if (v_ramps.y >= 0.0) {
        color.rgb = mix(color.rgb, look_up(v_ramps.y, color.rgb).rgb, v_ramps.z);
    }
}
