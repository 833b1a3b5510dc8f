// Raises walls; see terrain.frag.glsl. Seen from the front and above, a wall's top is its plan moved up the screen.

// In cells: how far its top hangs over the cell behind it, how tall its face is, and how wide its bright cap is.
const float OVERHANG = 0.25, FACE = 0.69, CAP = 0.26;

// Unknown ground counts as rock, so that a wall shows no edge, and betrays no room, on the side that has not been seen.
bool is_rock(vec2 at) {
    return is_among(walls | unknowns, at);
}

bool is_top(vec2 at) {
    return is_rock(at - vec2(0.0, OVERHANG)) && is_rock(at - vec2(0.0, FACE));
}

// Is a place within this many cells of the edge of the wall's top?
bool is_near_edge(vec2 at, float reach) {
    vec2 across = vec2(reach, 0.0), slant = vec2(reach, -reach);
    bool sides = is_top(at + across) && is_top(at - across) && is_top(at + across.yx) && is_top(at - across.yx);
    return !(sides && is_top(at + reach) && is_top(at - reach) && is_top(at + slant) && is_top(at - slant));
}

// The nearest open ground that is known, for where a ragged wall draws back from its own cell.
ivec2 floor_beside(vec2 at) {
    ivec2 nearest = ivec2(0);
    float least = 9.0;
    for (int it = 0; it < 9; it++) {
        ivec2 step = ivec2(it % 3, it / 3) - 1;
        float away = distance(at, vec2(step) + 0.5);
        if ((((walls | unknowns) >> it) & 1) == 0 && away < least) {
            least = away;
            nearest = step;
        }
    }
    return nearest;
}

void raise_walls(inout Shape it, vec2 texel) {
    uint near_walls = 0u;
    for (int place = 0; place < 9; place++) {
        near_walls |= ((walls >> place) & 1) == 1 ? flags[place] : 0u;
    }
    vec2 at = texel;
    if ((near_walls & ORGANIC) != 0u) {
        vec2 warp = vec2(wobble(at, 1.7, 7.0), wobble(vec2(at.x, 0.3 * at.y - 0.7 * cell.y), 2.3, 8.0)) * 0.3;
        at += round((warp + vec2(wobble(at, 4.7, 9.0), wobble(at, 4.7, 10.0)) * 0.1) / pixel) * pixel;
    }
    float unit = max(pixel.y, sqrt(pixel.y / 16.0));
    vec2 base = at - vec2(0.0, OVERHANG);
    bool is_own = (flags[4] & RAISED) != 0u;
    bool is_wall = is_among(walls, at) || (is_own && is_rock(at)), hangs_over = is_among(walls, base);
    if (!is_wall && !hangs_over) {
        if (is_own) {
            it.source = floor_beside(texel);
        }
        // Light comes from the upper left.
        bool is_close = is_among(walls, at + vec2(0.0, 1.5 * unit)) || is_among(walls, at - vec2(1.2 * unit, 0.0));
        bool is_near = is_among(walls, at + vec2(0.0, 3.6 * unit)) || is_among(walls, at - vec2(3.0 * unit, 0.0));
        float shadow = is_close ? 0.5 : is_near || is_among(walls, at + vec2(1.2 * unit, 0.0)) ? 0.74 : 1.0;
        it.shade *= shadow;
        it.lining *= shadow * shadow;
        return;
    }

    ivec2 owner = is_own ? ivec2(0) : step_to(is_wall ? at : base);
    // The cap is mostly one pale color, so that it reads as one line whatever the tile's pattern.
    float shade = 0.2, paleness = 0.0;
    if (is_wall && !is_rock(at - vec2(0.0, FACE))) {
        // The face is darkest at its foot, and just under the cap.
        float up = fract(at.y);
        shade = up > FACE - unit ? 0.45 : mix(0.62, 0.95, floor(up / FACE * 4.0) / 3.0);
        shade *= is_rock(at + vec2(unit, 0.0)) && is_rock(at - vec2(unit, 0.0)) ? 1.0 : 0.7;
    } else if (!is_top(at + vec2(0.0, unit)) || !is_top(at + vec2(unit, 0.0)) || !is_top(at - vec2(unit, 0.0))) {
        shade = 0.45;
        paleness = 0.22;
    } else if (is_near_edge(at, CAP + 0.02)) {
        bool is_lip = !is_top(at - vec2(0.0, unit)) || is_near_edge(at, 2.0 * unit);
        shade = is_lip ? 1.3 : 0.95;
        paleness = is_lip ? 0.7 : 0.5;
    } else if (is_near_edge(at, CAP + 0.02 + 1.5 * unit)) {
        shade = 0.42;
    }
    // Along a wall the light runs on. Across one it is that of its middle, so the fog ends at its far side.
    float side = texel.x < 0.5 ? -0.5 : 1.5, end = texel.y < 0.5 ? -0.5 : 1.5;
    vec2 runs_on = vec2(is_among(walls, vec2(side, float(owner.y) + 0.5)), is_among(walls, vec2(0.5, end)));
    vec2 centered = max(1.0 - runs_on, vec2(notEqual(owner, ivec2(0))));
    it = Shape(owner, shade, owner, paleness, Anchor(vec2(owner), centered, 0.0, 1.0));
}
