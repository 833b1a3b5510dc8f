// One quad for each job, from the atlas to the scratch texture, texel for texel.

uniform sampler2D jobs;
uniform float side_px;

out vec2 v_source;
flat out vec3 v_ramps;  // the ramp's row, the recolor's row, the recolor's share

void main() {
    uint triangle = uint(gl_VertexID) / 3u;
    uint job = triangle / 2u;
    vec2 offset = quad_corner(triangle % 2u, uint(gl_VertexID) % 3u) * job_size(job);
    gl_Position = vec4((job_target(job) + offset) / side_px * 2.0 - 1.0, 0.0, 1.0);
    v_source = job_source(job) + offset;
    v_ramps = vec3(job_ramp(job), job_recolor(job), job_share(job));
}
