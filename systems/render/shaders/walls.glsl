// Raises walls; see terrain.frag.glsl. Seen from the front and above, a wall's top is its plan moved up the screen.
// Unknown ground counts as rock, so that a wall shows no edge, and betrays no room, on the side that has not been seen.

// In cells: how far its top hangs over the cell behind it, how tall its face is, and how wide its bright cap is.
const float OVERHANG = 0.25, FACE = 0.69, CAP = 0.28, RAGGED_CAP = 0.34;

// How far inside a mask's outline a place is, up to half a cell. A ragged wall has its corners cut.
float inside_by(int mask, vec2 at, bool is_ragged) {
    return is_ragged ? blurred(mask, at) - 0.48 : float(is_among(mask, at)) - 0.5;
}

// How far inside the edge of a square wall's top a place is: along an axis in x, and by any way in y. Up to a cell.
vec2 depth_in_top(int rocks, vec2 at) {
    int rows = far_rocks | rocks << 3;
    vec2 least = vec2(1.0);
    for (int it = 0; it < 12; it++) {
        vec2 corner = vec2(it % 3 - 1, it / 3 - 2);
        vec2 gap = max(max(corner + vec2(0.0, OVERHANG) - at, at - corner - vec2(1.0, 1.0 + FACE)), 0.0);
        least = ((rows >> it) & 1) == 1 ? least : min(least, vec2(max(gap.x, gap.y), dot(gap, gap)));
    }
    return vec2(least.x, sqrt(least.y));
}

// Light comes from the upper left.
float wall_shadow(vec2 at, bool is_ragged) {
    vec3 reach = vec3(1.5, 3.6, 0.0) * unit;
    float close = max(inside_by(walls, at + reach.zx, is_ragged), inside_by(walls, at - 0.8 * reach.xz, is_ragged));
    float near = max(inside_by(walls, at + reach.zy, is_ragged), inside_by(walls, at - 0.83 * reach.yz, is_ragged));
    return close > 0.0 ? 0.5 : max(near, inside_by(walls, at + 0.8 * reach.xz, is_ragged)) > 0.0 ? 0.74 : 1.0;
}

// A wall has the light of its own middle, so that the floor's fog does not dim it. Along the wall the light runs on,
// and into the unknown it fades as a floor does, except over a face: there the cap is the wall's far side.
Anchor wall_anchor(ivec2 owner, vec2 texel) {
    int rocks = walls | unknowns, ends = texel.y < 0.5 || is_among(rocks, vec2(0.5, -0.5)) ? rocks : walls;
    vec2 beyond = mix(vec2(-0.5), vec2(1.5), step(0.5, texel));
    vec2 runs_on = vec2(is_among(rocks, vec2(beyond.x, float(owner.y) + 0.5)), is_among(ends, vec2(0.5, beyond.y)));
    return Anchor(vec2(owner), max(1.0 - runs_on, vec2(notEqual(owner, ivec2(0)))), 0.0, 1.0);
}

void raise_walls(inout Shape it, vec2 texel) {
    bool is_own = (flags[4] & RAISED) != 0u;
    bool is_ragged = (flags_at(nearest_of(walls, texel)) & ORGANIC) != 0u;
    vec2 warp = vec2(0.0);
    if (is_ragged) {
        // Its height hardly changes up the screen, so that a face's foot and both edges of its cap keep in step.
        vec2 column = vec2(texel.x, 0.25 * texel.y - 0.75 * cell.y);
        warp = vec2(wobble(texel, 1.4, 7.0) * 0.26, wobble(column, 1.6, 8.0) * 0.18);
        warp += vec2(wobble(texel, 4.3, 19.0), wobble(column, 4.3, 20.0)) * 0.1;
    }
    vec2 at = texel + warp, base = at - vec2(0.0, OVERHANG);
    int rocks = walls | unknowns, solid = is_own ? rocks : walls;
    bool is_wall = inside_by(solid, at, is_ragged) > 0.0;
    // In a nook, a ragged overhang could otherwise reach the middle of the floor.
    bool is_kept_open = !is_own && distance(texel, vec2(0.5)) < 0.1;
    if (is_kept_open || (!is_wall && inside_by(solid, base, is_ragged) <= 0.0)) {
#if !ANCHORS
        if (is_own) {
            // Where a ragged wall draws back from its own cell, the nearest known ground runs on.
            it.source = nearest_of(~rocks, texel);
            vary(it, texel);
            it.shade *= (flags_at(it.source) & GRASS) != 0u ? UNDER_GRASS : 1.0;
        }
#endif
        float shadow = wall_shadow(at, is_ragged);
        it.shade *= shadow;
        it.lining *= it.blend == DYE ? 1.0 : shadow * shadow;
        return;
    }
    ivec2 owner = is_own ? ivec2(0) : nearest_of(walls, is_wall ? at : base);
    anchor = wall_anchor(owner, texel);
#if !ANCHORS
    // The plan under the top's front edge may lie two rows down, so there it is read through a mask one row lower.
    vec2 foot = at - vec2(0.0, FACE), depths = depth_in_top(rocks, at);
    bool is_far = foot.y < -0.5;
    float front = inside_by(is_far ? far_rocks | rocks << 3 : rocks, foot + vec2(0.0, is_far), is_ragged);
    float back = inside_by(rocks, base, is_ragged), depth = is_ragged ? min(front, back) : depths.x;
    float cap = is_ragged ? RAGGED_CAP : CAP, facets = 0.0, shade, paleness = 0.0;
    vec2 slide = vec2(0.0);
    if (is_ragged) {
        facets = round(2.2 * wobble(texel, 3.3, 9.0) + 1.3 * wobble(texel, 7.0, 10.0));
        // The picture drifts along a ragged wall, so that it does not repeat in step with the grid.
        slide.x = wobble(texel, 0.9, 18.0) * 0.6;
    }

    if (is_wall && front <= 0.0) {
        // The face is darkest at its foot, and just under the cap.
        float up = is_ragged ? FACE * (1.0 + front / (inside_by(solid, at, true) - front)) : fract(at.y);
        slide.y = is_ragged ? max(up, 0.07) - texel.y : 0.0;
        shade = up > FACE - unit ? 0.45 : mix(0.62, 0.95, floor(up / FACE * 4.0) / 3.0) * (1.0 + 0.2 * facets);
        vec2 side = vec2(unit, 0.0);
        shade *= min(inside_by(rocks, at + side, is_ragged), inside_by(rocks, at - side, is_ragged)) > 0.0 ? 1.0 : 0.7;
        paleness = is_ragged ? 0.1 * shade : 0.0;
    } else if (depth < cap) {
        // The cap is mostly one pale color, so that it reads as one line whatever the tile's pattern.
        bool is_front = is_ragged ? front < back : inside_by(rocks, foot - vec2(0.0, unit), false) < 0.0;
        bool is_outline = depth < unit && !is_front, is_lip = depth < 2.0 * unit;
        shade = is_outline ? 0.45 : is_ragged ? 0.4 : is_lip ? 1.3 : 0.95;
        paleness = is_outline ? 0.22 : is_ragged ? (is_lip ? 0.84 : 0.64) + 0.12 * facets : is_lip ? 0.7 : 0.5;
    } else {
        // Behind the cap the mass fades to black in a few steps, so that it meets the unknown with no edge.
        float left = ceil(clamp((0.78 + 0.08 * facets - depths.y) / 0.5, 0.0, 1.0) * 4.0) / 4.0;
        shade = (is_ragged ? 0.14 : 0.42) * left * left;
        paleness = is_ragged ? 0.2 * left * left : 0.0;
    }
    it = Shape(owner, slide, shade, owner, PAINT, paleness);
#endif
}
