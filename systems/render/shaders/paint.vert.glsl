// From the atlas to the scratch texture.

#include "render/jobs"

out vec2 v_source;
flat out vec3 v_ramps;  // the ramp, the recolor, the recolor's share

void main() {
    vec2 offset;
    Job job = place_job(offset);
    v_source = job.source + offset;
    v_ramps = vec3(job.ramp, job.recolor, job.share);
}
