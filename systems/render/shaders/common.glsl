// Stands before every shader, after the macros that programs.py makes from the tables' dtypes.

// Where one texel of one row of a table lies; see GrowingTexture.write_table.
ivec2 table_texel(uint row, uint texels_per_row, uint texel) {
    return ivec2(row % ROWS_PER_LINE * texels_per_row + texel, row / ROWS_PER_LINE);
}

// A corner of the unit square, for a vertex (0 to 2) of one of its two triangles.
vec2 quad_corner(uint half_of_quad, uint vertex) {
    vec2 leg = vec2(vertex == 1u, vertex == 2u);
    return half_of_quad == 0u ? leg : 1.0 - leg;
}
