// Clumps of blades, in the tile's own colors; see terrain.frag.glsl.

// There is room for this many across and up a cell. Each strays from its place, so that no rows show.
const float CLUMPS = 3.0;
// The shade of the ground between tall clumps.
const float UNDER_GRASS = 0.62;

// The height in cells of the clump that is rooted at a place, or 0 if there is none. `luck` is from 0 to 1.
float clump_height(int mask, vec2 root, float luck, bool is_tall) {
    // Grass grows right up to a wall, and to the unknown.
    int closed = walls | unknowns;
    float inside = is_among(closed, root) ? 0.0 : blurred(is_among(mask, root) ? mask | closed : mask, root);
    if (!is_tall) {
        bool is_on_verge = inside > 0.36 && inside < 0.7;
        return luck < (is_on_verge ? 0.8 : inside > 0.5 ? 0.1 : 0.0) ? 0.2 + 0.12 * fract(luck * 37.0) : 0.0;
    }
    float height = inside < 0.4 + 0.2 * fract(luck * 37.0) ? 0.0 : (0.4 + 0.3 * luck) * (0.5 + 0.5 * inside);
    // The cell above cannot see what one in the lower half depends on, so that must stay in its own.
    return min(height, (fract(root.y) < 0.5 ? 1.0 : 1.42) - fract(root.y));
}

// Tall grass fills the cells of a mask, and covers the feet of whoever stands there. Short grass lines their edge.
void grow_grass(inout Shape it, vec2 at, int mask, bool is_tall) {
    if (!is_among(mask, vec2(0.5)) && distance(at, vec2(0.5)) < 0.17) {
        return;
    }
    float nearest = 9.0, blade_width = max(pixel.x, 1.0 / 24.0), light = 0.0, reach = 0.0;
    vec2 first = floor(at * CLUMPS) - vec2(1.0, 2.0), found = vec2(0.0);
    for (int place = 0; place < 9; place++) {
        vec2 slot = first + vec2(place % 3, place / 3), seed = cell * CLUMPS + slot + (is_tall ? 0.5 : 500.5);
        float luck = rf_random(seed);
        vec2 root = (slot + 0.05 + 0.9 * fract(luck * vec2(101.0, 1013.0))) / CLUMPS;
        root = (floor(root / pixel) + vec2(0.5, 0.01)) * pixel;
        float height = clump_height(mask, root, luck, is_tall), up = (at.y - root.y) / max(height, 1e-3);
        // The blades fan out from the root. Every other one is short and dark, which parts the long ones.
        float blade = round((at.x - root.x) / blade_width / (0.7 + 0.6 * up * up));
        float out_by = abs(blade) * blade_width / (is_tall ? 0.27 : 0.15), is_gap = mod(blade, 2.0);
        float tip = (1.0 - 0.4 * out_by * out_by) * (1.0 - 0.42 * is_gap) * (1.0 - 0.2 * fract(luck * 7.0 * blade));
        if (up > 0.0 && up < tip && out_by < 1.0 && root.y < nearest) {
            nearest = root.y;
            found = root;
            reach = 0.5 - 0.16 * is_gap;
            float rise = floor(up / tip * 4.0) / 3.0, tone = 0.82 + 0.36 * fract(luck * 17.0);
            light = is_tall ? mix(0.5, 1.75 - 0.75 * is_gap, rise) * tone : mix(0.72, 1.55 - 0.6 * is_gap, rise);
        }
    }
    if (nearest < 9.0) {
        it = Shape(nearest_of(mask, found), vec2(0.0), light, ivec2(0), PAINT, 0.0);
        // However tall it is, it hides a figure only up to the waist.
        anchor = Anchor(vec2(0.0), vec2(0.0), found.y - 0.62, float(is_tall && at.y < reach));
    }
}
