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

// How a rim color meets the picture: as paint over it, as light on it, or as a dye that deepens it.
const int PAINT = 0, LIGHT = 1, DYE = 2;

// What shows on a texel of generated terrain.
struct Shape {
    ivec2 source;  // the neighbor whose picture shows
    vec2 slide;    // in cells, how far along that picture to look, wrapping round
    float shade;   // multiplies it
    ivec2 rim;     // the neighbor whose rim color is blended in
    int blend;
    float lining;  // how strongly
};

vec4 pack_shape(Shape it) {
    int ways = 4 + it.source.x + 3 * it.source.y + 9 * (4 + it.rim.x + 3 * it.rim.y) + 81 * it.blend;
    ivec2 sixteenths = ivec2(round(it.slide * 16.0)) & 15;
    return vec4(vec3(ways, sixteenths.x + 16 * sixteenths.y, it.shade * 128.0) / 255.0, it.lining);
}

Shape unpack_shape(vec4 texel) {
    // In floats, since a software driver divides whole numbers one at a time.
    vec2 bytes = round(texel.rg * 255.0);
    vec4 thirds = floor((bytes.x + 0.5) / vec4(3.0, 9.0, 27.0, 81.0));
    ivec4 steps = ivec4(vec4(bytes.x, thirds.xyz) - 3.0 * thirds) - 1;
    vec2 slide = vec2(int(bytes.y) & 15, int(bytes.y) >> 4) / 16.0;
    return Shape(steps.xy, slide, texel.b * (255.0 / 128.0), steps.zw, int(thirds.w), texel.a);
}
