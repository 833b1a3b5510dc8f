// From the atlas to the scratch texture.

#include "render/jobs"

out vec2 v_source;
flat out vec3 v_ramps;  // the ramp, the recolor, the recolor's share
flat out vec3 v_edge;   // see edge.glsl; y is 0 for any other paint
out vec3 v_in_quad;     // for an edge: from the top left of the quad that will show it, and that quad's height

void main() {
    vec2 offset;
    Job job = place_job(offset);
    v_source = job.source + offset;
    v_ramps = vec3(job.ramp, job.recolor, job.share);
    v_edge = vec3(job.kind, job.radius, job.phase);
    float inset = job.margin - ceil(job.radius);
    v_in_quad = vec3(offset.x, job.size.y - offset.y, job.size.y - inset) - inset;
}
