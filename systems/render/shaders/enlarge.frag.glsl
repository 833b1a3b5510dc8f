// The map as it was lit at its art's own size, with each texel as a block of the screen's pixels.

uniform sampler2D colors;
uniform vec2 tile_count;
uniform vec2 tile_uv;  // a cell's share of the texture

in vec2 v_tile;
out vec4 color;

void main() {
    // With antialiasing a pixel's center can lie just off the quad.
    color = textureLod(colors, clamp(v_tile, vec2(0.0), tile_count - 0.001) * tile_uv, 0.0);
}
