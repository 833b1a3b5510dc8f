// From the atlas to the scratch texture.

#include "render/jobs"

out vec2 v_offset;
flat out vec4 v_source;  // its corner and size
flat out vec4 v_ramps;   // the ramp, the recolor and the recolor's share; and whether the art is smooth
flat out vec4 v_figure;  // this and the next are for an edge; see edge.glsl
flat out vec4 v_edge;

void main() {
    vec2 offset;
    Job job = place_job(offset);
    v_offset = offset;
    v_source = vec4(job.source, job.size);
    v_ramps = vec4(job.ramp, job.recolor, job.share, job.soft);
    v_figure = vec4(job.origin, job.box);
    v_edge = vec4(job.kind, job.radius, job.phase, job.coarseness);
}
