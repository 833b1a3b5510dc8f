// Makes shores, walls and tall grass from plain tiles. It runs only where tiles have changed, and stores a `Shape` for
// each texel, which bake.frag.glsl then fills with whatever frame the tiles are on. With ANCHORS it stores those.

#include "render/cells"
#include "render/anchors"

const int rf_seed = 0;
#include "gl/noise"

out vec4 color;

// The flags of this cell and its neighbors, from the lower left. A *mask* has a bit for each, in the same order.
uint flags[9];
int walls, unknowns, lavas;
int far_rocks;  // a bit for each of the three cells two rows down that is a wall or unknown
vec2 cell;      // on the map
vec2 pixel;     // the size of one of the art's pixels, in cells
float unit;     // that of a line: a pixel of 16 pixel art, which grows more slowly than the art does
Anchor anchor;

uint flags_at(ivec2 step) {
    return flags[4 + step.x + 3 * step.y];
}

int mask_of(uint flag) {
    int mask = 0;
    for (int it = 0; it < 9; it++) {
        mask |= int((flags[it] & flag) != 0u) << it;
    }
    return mask;
}

// Places count in cells from this one's lower left, and reach at most one cell out.
bool is_among(int mask, vec2 at) {
    ivec2 step = clamp(ivec2(floor(at)), -1, 1);
    return ((mask >> (4 + step.x + 3 * step.y)) & 1) == 1;
}

// The way to the cell of a mask that is nearest to a place, or to this cell if the mask is empty.
ivec2 nearest_of(int mask, vec2 at) {
    ivec2 nearest = ivec2(0);
    float least = 99.0;
    for (int it = 0; it < 9; it++) {
        ivec2 step = ivec2(it % 3, it / 3) - 1;
        vec2 way = vec2(step) + 0.5 - at;
        if (((mask >> it) & 1) == 1 && dot(way, way) < least) {
            least = dot(way, way);
            nearest = step;
        }
    }
    return nearest;
}

// 1 in the middle of a mask's cells and 0 in that of others. Where it is a half is their outline, with round corners.
float blurred(int mask, vec2 at) {
    vec2 low = clamp(floor(at - 0.5), -1.0, 0.0), share = clamp(at - 0.5 - low, 0.0, 1.0);
    vec4 corners = vec4((ivec4(mask >> int(4.0 + low.x + 3.0 * low.y)) >> ivec4(0, 1, 3, 4)) & 1);
    vec2 sides = mix(corners.xz, corners.yw, share.x);
    return mix(sides.x, sides.y, share.y);
}

// From -0.5 to 0.5, the same on both sides of a cell's edge, with a bump every `1 / rate` cells.
float wobble(vec2 at, float rate, float layer) {
    return rf_noise((cell + at) * rate + layer * 37.0) - 0.5;
}

vec2 wobbles(vec2 at, float rate, float layer) {
    return vec2(wobble(at, rate, layer), wobble(at, rate, layer + 1.0));
}

#include "render/shores"
#include "render/grass"
#include "render/walls"

void main() {
    vec2 px;
    ivec2 place = find_cell(px);
    far_rocks = 0;
    for (int it = 0; it < 9; it++) {
        uint own = texelFetch(cells, place + ivec2(it % 3, it / 3) - 1, 0).z;
        far_rocks |= int(it < 3 && (own & ROCK_BELOW) != 0u) << it;
        flags[it] = own & ~ROCK_BELOW;
    }
    walls = mask_of(RAISED);
    unknowns = mask_of(UNKNOWN);
    lavas = mask_of(CRUST);
    cell = first_cell + vec2(place);
    pixel = 1.0 / density;
    unit = max(pixel.y, sqrt(pixel.y / 16.0));
    vec2 at = (px + 0.5) * pixel;

    Shape it = Shape(ivec2(0), vec2(0.0), 1.0, ivec2(0), PAINT, 0.0);
    anchor = Anchor(vec2(0.0), vec2(0.0), 0.0, 0.0);
    if ((flags[4] & UNKNOWN) == 0u) {
        if ((flags[4] & RAISED) == 0u) {
            int tall = mask_of(GRASS);
#if !ANCHORS
            if ((mask_of(ORGANIC) & ~walls) != 0) {
                make_shore(it, at);
            }
            it.shade *= (flags_at(it.source) & GRASS) != 0u ? UNDER_GRASS : 1.0;
            int turf = mask_of(TUFTS) & ~tall;
            if (turf != 0) {
                grow_grass(it, at, turf, false);
            }
#endif
            if (tall != 0) {
                grow_grass(it, at, tall, true);
            }
        }
        if (walls != 0) {
            raise_walls(it, at);
        }
    }
#if ANCHORS
    if (anchor.coverage == 0.0) {
        discard;
    }
    color = pack_anchor(anchor);
#else
    color = pack_shape(it);
#endif
}
