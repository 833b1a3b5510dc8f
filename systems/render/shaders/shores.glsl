// Ragged edges between an organic terrain and its neighbors; see terrain.frag.glsl.

// The four cells whose middles are round a place each pull on it, and the terrain with the most pull shows there.
// Returns by how much it wins, with its cell in `winner` and that of the terrain that it beats in `loser`.
float contest(vec2 at, out ivec2 winner, out ivec2 loser) {
    // Never so far that the middle of a cell is lost to another.
    vec2 warp = wobbles(at, 1.9, 1.0) * 0.36 + wobbles(at, 5.3, 3.0) * 0.17;
    vec2 between = at + warp - 0.5, share = fract(between);
    ivec2 low = ivec2(floor(between)), steps[4];
    share = mix(share, smoothstep(0.0, 1.0, share), 0.6);
    vec4 pulls = vec4(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4(1.0 - share.yy, share.yy);
    uint kinds[4];
    bool is_organic = (flags[4] & ORGANIC) != 0u;
    for (int it = 0; it < 4; it++) {
        steps[it] = low + ivec2(it & 1, it >> 1);
        uint other = flags_at(steps[it]);
        // A wall, or unknown ground, counts as this cell's own. So does plain ground beside plain ground.
        if ((other & (RAISED | UNKNOWN)) != 0u || (!is_organic && (other & ORGANIC) == 0u)) {
            steps[it] = ivec2(0);
            other = flags[4];
        }
        kinds[it] = (other & ORGANIC) != 0u ? other : 0u;
    }
    float best = 0.0, second = 0.0;
    int first_place = 0, second_place = 0;
    vec4 totals = vec4(0.0);
    for (int it = 0; it < 4; it++) {
        for (int other = 0; other < 4; other++) {
            totals[it] += kinds[other] == kinds[it] ? pulls[other] : 0.0;
        }
        // Of one terrain's cells, this cell itself if it can be, or else the nearest. An organic one wins a tie.
        totals[it] += 1e-3 * (pulls[it] + float(steps[it] == ivec2(0))) + (kinds[it] != 0u ? 0.03 : 0.0);
        if (totals[it] > best) {
            best = totals[it];
            first_place = it;
        }
    }
    second_place = first_place;
    for (int it = 0; it < 4; it++) {
        if (kinds[it] != kinds[first_place] && totals[it] > second) {
            second = totals[it];
            second_place = it;
        }
    }
    winner = steps[first_place];
    loser = steps[second_place];
    return second_place == first_place ? 9.0 : best - second;
}

// Which of two terrains lines their border: lava before water before any other.
uint rank_of(uint it) {
    return (it & CRUST) != 0u ? 3u : (it & FOAM) != 0u ? 2u : (it & ORGANIC) != 0u ? 1u : 0u;
}

// The share of the ground within a cell and a half that is of a mask, which is a half on a straight shore.
float share_around(int mask, vec2 at) {
    vec2 before = 0.5 * (1.0 - at) * (1.0 - at), after = 0.5 * at * at, middle = 1.0 - before - after;
    vec3 across = vec3(before.x, middle.x, after.x), up = vec3(before.y, middle.y, after.y);
    float share = 0.0;
    for (int it = 0; it < 9; it++) {
        share += float((mask >> it) & 1) * across[it % 3] * up[it / 3];
    }
    return share;
}

// Breaks up the repeat of one tile with patches that are larger than a cell, and gives a pool a deep middle.
void vary(inout Shape it, vec2 at) {
    uint own = flags_at(it.source);
    if ((own & ORGANIC) == 0u) {
        return;
    }
    float patches = wobble(at, 0.62, 11.0) + 0.45 * wobble(at, 1.7, 12.0), grain = wobble(at, 7.0, 13.0);
    if ((own & (FOAM | CRUST)) == 0u) {
        // Paving has straight lines, so solid ground only changes its shade.
        float tone = patches + ((own & TUFTS) != 0u ? 0.3 : 0.1) * grain;
        it.shade = tone > 0.17 ? 1.13 : tone < -0.14 ? 0.86 : 1.0;
        return;
    }
    int pool = unknowns;
    for (int place = 0; place < 9; place++) {
        pool |= int(flags[place] == own) << place;
    }
    float depth = 2.0 * share_around(pool, at) - 1.0;
    depth = floor(clamp(depth * (0.85 + 1.1 * patches) + 0.12 * grain, 0.0, 0.99) * 4.0) / 3.0;
    it.slide = wobbles(at, 0.55, 14.0) * vec2(1.3, 0.8) + wobbles(at, 1.3, 16.0) * 0.22;
    it.shade = mix(1.2, (own & CRUST) != 0u ? 0.62 : 0.68, depth);
    it.rim = it.source;
    it.blend = DYE;
    it.lining = ((own & CRUST) != 0u ? 0.5 : 0.8) * depth;
}

// A texel has room for one rim color, so a later one takes the place of an earlier.
void line(inout Shape it, ivec2 rim, int blend, float lining) {
    if (lining > 0.0) {
        it = Shape(it.source, it.slide, it.shade, rim, blend, lining);
    }
}

void make_shore(inout Shape it, vec2 at) {
    ivec2 other, above, unused;
    if (blurred(mask_of(TUFTS), at) > 0.1) {
        // Turf ends in blades. They are shortest level with a cell's middle, which must keep its own terrain.
        float blade = floor(at.x / unit), height = 0.4 + 0.6 * rf_random(vec2(cell.x * 64.0 + blade, 0.0));
        at.y += (mod(blade, 2.0) - 0.5) * height * 0.5 * abs(at.y - 0.5);
    }
    float inland = contest(at, it.source, other) / 2.6 / unit;
    uint own = flags_at(it.source), theirs = flags_at(other);
    vary(it, at);
    float ragged = wobble(at, 6.0, 6.0);
    if (lavas != 0 && (own & CRUST) == 0u) {
        float warmth = floor(clamp(2.4 * share_around(lavas, at) + 0.1 * ragged, 0.0, 1.0) * 5.0) / 5.0;
        line(it, nearest_of(lavas, at), LIGHT, 0.62 * warmth);
    }
    if (inland > 5.0) {
        return;
    }
    contest(at + vec2(0.0, 1.6 * unit), above, unused);
    bool is_lined = rank_of(own) > rank_of(theirs) || (rank_of(own) == rank_of(theirs) && own > theirs);
    uint lined = is_lined ? own : theirs;
    // The bank to the north stands a little higher, and so shows its side.
    bool is_under_bank = flags_at(above) != own && rank_of(flags_at(above)) != rank_of(own);

    if ((lined & CRUST) != 0u) {
        if (is_lined && inland < 1.0 + 2.2 * ragged) {
            it.shade = 0.28;
            line(it, it.source, DYE, 0.8);
        } else if (is_lined) {
            line(it, it.source, PAINT, inland < 2.3 + 2.2 * ragged ? 0.75 : 0.0);
        } else if (inland < 1.4 + 2.0 * ragged) {
            it.shade = 0.35;
            it.lining *= 0.5;
        }
    } else if ((lined & FOAM) != 0u) {
        if (is_lined && is_under_bank) {
            it.shade = 0.5;
        } else if (is_lined) {
            float foam = inland < 1.0 ? (ragged > -0.2 ? 0.62 : 0.3) : inland < 2.8 + 3.0 * ragged ? 0.13 : 0.0;
            line(it, it.source, PAINT, foam);
        } else {
            it.shade *= inland < 1.0 ? 0.6 : inland < 2.2 + 3.0 * ragged ? 0.82 : 1.0;
        }
    } else if (!is_lined) {
        it.shade *= is_under_bank ? 0.6 : inland < 1.0 ? 0.72 : 1.0;
    } else if ((own & (TUFTS | GRASS)) != 0u) {
        it.shade *= inland < 1.2 + 3.0 * ragged ? 0.8 : 1.0;
    } else {
        // A pale line inside the dark one, since shade alone cannot part two dark floors.
        line(it, it.source, PAINT, inland < 1.0 ? (is_under_bank ? 0.24 : 0.16) : inland < 2.6 ? 0.05 : 0.0);
    }
}
