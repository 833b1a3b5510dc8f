uniform sampler2D plate;
uniform float alpha;
uniform bool pixelated;

in vec2 v_uv;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(plate, 0));
    color = alpha * textureLod(plate, pixelated ? (floor(v_uv * size) + 0.5) / size : v_uv, 0.0);
}
