// Stands before every shader, after the macros that programs.py makes from the plan's dtypes.

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;

uniform sampler2D atlas;
uniform sampler2D ramps;
uniform vec2 nudge;

// What is left of a color that is remembered but out of sight: darker, and blue rather than gray.
const vec3 REMEMBERED = vec3(0.30, 0.36, 0.56);

vec4 to_clip(vec2 world) {
    vec4 clip = window.projection * (window.view * vec4(world, 0.0, 1.0));
    clip.xy += nudge * clip.w;
    return clip;
}

// One vec4 of one row of a table; see GrowingTexture.write_table.
vec4 fetch_row(sampler2D table, uint row, int texels_per_row, int texel) {
    return texelFetch(table, ivec2(int(row % uint(ROWS_PER_LINE)) * texels_per_row + texel, row / uint(ROWS_PER_LINE)), 0);
}

// (299 R + 587 G + 114 B + 500) / 1000 of the bytes. The sum is whole, and the 0.5 keeps the division off its ties.
int luma(vec3 color) {
    return int((dot(round(color * 255.0), vec3(299.0, 587.0, 114.0)) + 500.5) * 0.001);
}

vec4 ramp_color(int row, int level) {
    return texelFetch(ramps, ivec2(level, row), 0);
}

vec4 through_ramp(vec4 texel, int row) {
    return ramp_color(row, luma(texel.rgb)) * vec4(1.0, 1.0, 1.0, texel.a);
}
