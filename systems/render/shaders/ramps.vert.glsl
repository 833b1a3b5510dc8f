uniform float rows;  // the share of the ramp texture that is in use

void main() {
    vec2 corner = quad_corner(uint(gl_VertexID) / 3u, uint(gl_VertexID) % 3u);
    gl_Position = vec4(corner * vec2(2.0, 2.0 * rows) - 1.0, 0.0, 1.0);
}
