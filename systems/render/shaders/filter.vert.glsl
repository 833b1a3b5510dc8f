#include "render/jobs"

out vec2 v_px;           // from the lower left of the figure's box
flat out vec4 v_source;  // the corner and size of what it reads
flat out vec4 v_figure;  // the corner and size of the figure's box in that
flat out vec3 v_job;     // its weight, its seed, and whether the art is smooth
flat out mat4 v_values;

void main() {
    vec2 offset;
    Job job = place_job(offset);
    v_job = vec3(job.weight, job.seed, job.soft);
    v_figure = job.figure;
    v_px = offset - job.margin - job.figure.xy;
    v_source = vec4(job.source, job.source_size);
    v_values = mat4(job.values_0, job.values_1, job.values_2, job.values_3);
}
