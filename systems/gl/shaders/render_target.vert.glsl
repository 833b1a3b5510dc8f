// Places the four corners of the rectangle that a render target is shown in.

uniform mat3 to_clip;
uniform vec4 rect;  // left, bottom, width, height

out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 clip = to_clip * vec3(rect.xy + v_uv * rect.zw, 1.0);
    gl_Position = vec4(clip.xy, 0.0, clip.z);
}
