// For the passes that bake a grid: finds the cell, and the texel of it, that a fragment of the canvas stands for.

// x: the corner of a cell's paint, as x | y << 16, or EMPTY. z and w: its `Cells.words`.
uniform usampler2D cells;
uniform vec2 origin;      // the layer's texel at the canvas's 0, 0
uniform vec2 first_cell;  // the layer's cell at the 0, 0 of `cells`
uniform vec2 density;     // texels across and up a cell

// Returns the cell's place in `cells`, and the texel within it in `px`.
ivec2 find_cell(out vec2 px) {
    vec2 place = gl_FragCoord.xy + (origin - first_cell * density), cell = floor(place / density);
    px = floor(place - cell * density);
    return ivec2(cell);
}

// A neighbor, as one of nine from the lower left, and back.
float neighbor_number(ivec2 step) {
    return float(4 + step.x + 3 * step.y) / 255.0;
}

ivec2 neighbor_step(float number) {
    int place = int(number * 255.0 + 0.5);
    return ivec2(place % 3, place / 3) - 1;
}
