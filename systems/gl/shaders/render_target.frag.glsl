// Shows a render target, faded by `alpha`. If `pixelated`, it takes the nearest texel.

uniform sampler2D picture;
uniform float alpha;
uniform bool pixelated;

in vec2 v_uv;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(picture, 0));
    color = alpha * textureLod(picture, pixelated ? (floor(v_uv * size) + 0.5) / size : v_uv, 0.0);
}
