// For the passes that draw one quad for each row of a table, texel for texel.

#include <tables>

uniform float side_px;  // of the texture that is drawn into

// Returns the vertex's job, and its place within that in `offset`.
Job place_job(out vec2 offset) {
    uint triangle = uint(gl_VertexID) / 3u, vertex = uint(gl_VertexID) % 3u;
    Job job = read_job(triangle / 2u);
    vec2 leg = vec2(vertex == 1u, vertex == 2u);
    offset = (triangle % 2u == 0u ? leg : 1.0 - leg) * job.size;
    gl_Position = vec4((job.target + offset) / side_px * 2.0 - 1.0, 0.0, 1.0);
    return job;
}
