// A streak of rain, its splash, or a flake, on the art's pixel grid.

in vec2 v_px;
flat in vec4 v_shape;
flat in vec4 v_color;
out vec4 color;

void main() {
    vec2 px = floor(v_px);
    float across = px.x - floor(px.y * v_shape.y + 0.5), tail = v_shape.x > 2.0 ? 1.0 - 0.75 * px.y / v_shape.x : 1.0;
    float ring = float(abs(length(px * vec2(1.0, 1.9)) - v_shape.z) < 0.55) * 0.7;
    float alpha = v_shape.z > 0.0 ? ring : float(across >= 0.0 && across < v_shape.w) * tail;
    color = vec4(v_color.rgb, 1.0) * v_color.a * alpha;
}
