// One quad for each job, texel for texel.

uniform sampler2D jobs;
uniform float side_px;

out vec2 v_px;          // from the sprite's lower left
flat out vec4 v_source;  // the corner and size of what it reads
flat out vec4 v_job;     // its weight, its seed, the margin of what it reads, and its own
flat out mat4 v_values;

void main() {
    uint triangle = uint(gl_VertexID) / 3u;
    uint job = triangle / 2u;
    vec2 offset = quad_corner(triangle % 2u, uint(gl_VertexID) % 3u) * job_size(job);
    gl_Position = vec4((job_target(job) + offset) / side_px * 2.0 - 1.0, 0.0, 1.0);
    v_job = vec4(job_weight(job), job_seed(job), job_margins(job));
    v_px = offset - v_job.z - v_job.w;
    v_source = vec4(job_source(job), job_source_size(job));
    v_values = mat4(job_values_0(job), job_values_1(job), job_values_2(job), job_values_3(job));
}
