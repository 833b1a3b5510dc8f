uniform mat3 to_clip;
uniform vec2 first_tile;
uniform vec2 tile_count;
uniform vec2 tile_size;

out vec2 v_tile;  // in tiles from first_tile

void main() {
    v_tile = vec2(gl_VertexID & 1, gl_VertexID >> 1) * tile_count;
    vec3 clip = to_clip * vec3((first_tile + v_tile) * tile_size, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
