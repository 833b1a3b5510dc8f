#include "render/jobs"

out vec2 v_px;           // from the sprite's lower left
flat out vec4 v_source;  // the corner and size of what it reads
flat out vec4 v_job;     // its weight, its seed, the margin of what it reads, and its own
flat out mat4 v_values;

void main() {
    vec2 offset;
    Job job = place_job(offset);
    v_job = vec4(job.weight, job.seed, job.margins);
    v_px = offset - job.margins.x - job.margins.y;
    v_source = vec4(job.source, job.source_size);
    v_values = mat4(job.values_0, job.values_1, job.values_2, job.values_3);
}
