// One quad for each stamp of a layer, in the canvas's texels.

#include <tables>

uniform vec2 origin;  // the layer's texel at the canvas's 0, 0
uniform vec2 size;    // the canvas's

flat out vec4 v_paint;
flat out vec4 v_tint;
flat out vec4 v_place;  // its corner in the canvas, and its period
flat out vec3 v_cell;   // the one that it stands on, and whether it does

void main() {
    uint triangle = uint(gl_VertexID) / 3u, vertex = uint(gl_VertexID) % 3u;
    Stamp stamp = read_stamp(triangle / 2u);
    vec2 leg = vec2(vertex == 1u, vertex == 2u), corner = stamp.box.xy - origin;
    // Cut down to the canvas, as a picture may be far larger than any viewport.
    vec2 place = clamp(corner + (triangle % 2u == 0u ? leg : 1.0 - leg) * stamp.box.zw, vec2(0.0), size);
    gl_Position = vec4(place / size * 2.0 - 1.0, 0.0, 1.0);
    v_paint = stamp.paint;
    v_tint = stamp.tint;
    v_place = vec4(corner, stamp.period);
    v_cell = vec3(stamp.cell, stamp.stands);
}
