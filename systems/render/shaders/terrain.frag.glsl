// Makes shores, walls and tall grass from plain tiles. It runs only where tiles have changed, and stores a *shape* for
// each texel, which bake.frag.glsl then fills with whatever frame the tiles are on. With ANCHORS it stores those instead.

#include "render/cells"
#include "render/anchors"

const int rf_seed = 0;
#include "gl/noise"

out vec4 color;

struct Shape {
    ivec2 source;  // the neighbor whose picture shows
    float shade;   // multiplies it
    ivec2 rim;     // the neighbor whose rim color covers `lining` of it
    float lining;
    Anchor anchor;
};

// The flags of this cell and its neighbors, and one bit each for those that are walls and those that are unknown.
uint flags[9];
int walls, unknowns;
vec2 cell;   // on the map
vec2 pixel;  // the size of one of the art's pixels, in cells

uint flags_at(ivec2 step) {
    return flags[4 + step.x + 3 * step.y];
}

// Places count in cells from this one's lower left, and reach at most one cell out.
ivec2 step_to(vec2 at) {
    return clamp(ivec2(floor(at)), -1, 1);
}

bool is_among(int mask, vec2 at) {
    ivec2 step = step_to(at);
    return ((mask >> (4 + step.x + 3 * step.y)) & 1) == 1;
}

// From -0.5 to 0.5, the same on both sides of a cell's edge, with a bump every `1 / rate` cells.
float wobble(vec2 at, float rate, float layer) {
    return rf_noise((cell + at) * rate + layer * 37.0) - 0.5;
}

#include "render/shores"
#include "render/walls"

// Two rows of blades to a cell, in the tile's own colors. The nearer row covers the feet of whoever stands there.
void grow_grass(inout Shape it, vec2 at) {
    float blade = floor(at.x / max(pixel.x, 1.0 / 24.0));
    for (float root = 0.5; root > -0.6; root -= 0.5) {
        ivec2 owner = step_to(vec2(0.5, root + 0.1));
        vec2 seed = vec2(cell.x * 24.0 + blade, 2.0 * (cell.y + root));
        float clump = 0.5 + wobble(vec2(at.x, root), 2.7, 5.0), tall = mod(blade + 2.0 * root, 2.0);
        float height = 0.2 + 0.2 * clump + tall * (0.1 + 0.2 * rf_random(seed));
        float up = (at.y - root - 0.08 * rf_random(seed + 99.0)) / height;
        if ((flags_at(owner) & GRASS) != 0u && up > 0.0 && up < 1.0) {
            float light = mix(0.55, 1.15 + 0.6 * tall, floor(up * 4.0) / 3.0) * (0.85 + 0.25 * clump);
            it = Shape(owner, light, owner, 0.0, Anchor(vec2(owner), vec2(0.0), fract(root) * 1.1 - 0.45, 1.0));
            it.anchor.cell.y = 0.0;
            it.anchor.depth += float(owner.y);
        }
    }
}

void main() {
    vec2 px;
    ivec2 place = find_cell(px);
    walls = unknowns = 0;
    for (int it = 0; it < 9; it++) {
        flags[it] = texelFetch(cells, place + ivec2(it % 3, it / 3) - 1, 0).z;
        walls |= int((flags[it] & RAISED) != 0u) << it;
        unknowns |= int((flags[it] & UNKNOWN) != 0u) << it;
    }
    cell = first_cell + vec2(place);
    pixel = 1.0 / density;
    vec2 at = (px + 0.5) * pixel;

    Shape it = Shape(ivec2(0), 1.0, ivec2(0), 0.0, Anchor(vec2(0.0), vec2(0.0), 0.0, 0.0));
    if ((flags[4] & UNKNOWN) == 0u) {
        if ((flags[4] & RAISED) == 0u) {
#if !ANCHORS
            make_shore(it, at);
#endif
            it.shade *= (flags_at(it.source) & GRASS) != 0u ? 0.62 : 1.0;
            grow_grass(it, at);
        }
        if (walls != 0) {
            raise_walls(it, at);
        }
    }
#if ANCHORS
    if (it.anchor.coverage == 0.0) {
        discard;
    }
    color = pack_anchor(it.anchor);
#else
    color = vec4(neighbor_number(it.source), neighbor_number(it.rim), it.shade * (128.0 / 255.0), it.lining);
#endif
}
