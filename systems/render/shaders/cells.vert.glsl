// Places two triangles over each of a list of a canvas's cells, or with no list over all of it.

uniform sampler2D listed;  // each cell's column and row, in lines of LINE
uniform bool is_listed;
uniform vec2 origin;       // the layer's texel at the canvas's 0, 0
uniform vec2 shift;        // the layer's offset, in texels
uniform vec2 density;      // texels across and up a cell
uniform vec2 size;         // the canvas's

void main() {
    int number = gl_VertexID / 6, vertex = gl_VertexID % 6;
    // The corners 0, 1, 2 and 1, 2, 3.
    int which = vertex < 3 ? vertex : vertex - 2;
    vec2 corner = vec2(which & 1, which >> 1);
    vec2 cell = texelFetch(listed, ivec2(number % LINE, number / LINE), 0).xy;
    vec2 place = is_listed ? ((cell + corner) * density - origin - shift) / size : corner;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
