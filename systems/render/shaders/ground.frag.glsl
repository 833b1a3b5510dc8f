uniform usampler2D cells;  // region x, region y, width | height << 16, ramp + 1
uniform sampler2D fog;     // light and glow, two texels to a tile
uniform vec2 tile_count;
uniform vec3 glow;

in vec2 v_tile;
out vec4 color;

void main() {
    // With antialiasing a pixel's center can lie just off the quad.
    vec2 tile = clamp(v_tile, vec2(0.0), tile_count - 0.001);
    ivec4 cell = ivec4(texelFetch(cells, ivec2(tile), 0));
    vec2 size = vec2(cell.z & 0xFFFF, cell.z >> 16);
    vec4 texel = texelFetch(atlas, cell.xy + ivec2(fract(tile) * size), 0);
    if (cell.w > 0) {
        texel = through_ramp(texel, cell.w - 1);
    }

    vec2 haze = textureLod(fog, (tile * 2.0 + 0.5) / vec2(textureSize(fog, 0)), 0.0).rg;
    float level = haze.r * (255.0 / 127.0);  // 0 unseen, 1 explored, 2 visible
    float alpha = cell.z == 0 ? 0.0 : texel.a * smoothstep(0.0, 1.0, level);
    vec3 light = mix(REMEMBERED, vec3(1.0), smoothstep(1.0, 2.0, level));
    color = vec4(texel.rgb * light + (texel.rgb * 1.5 + 0.2) * glow * haze.g, 1.0) * alpha;
}
