// Ragged edges between an organic terrain and its neighbors; see terrain.frag.glsl.

// The four cells whose middles are round a place each pull on it, and the terrain with the most pull shows there.
// Returns by how much it wins, with its cell in `winner` and that of the terrain that it beats in `loser`.
float contest(vec2 at, out ivec2 winner, out ivec2 loser) {
    // Never so far that the middle of a cell is lost to another.
    vec2 warp = vec2(wobble(at, 1.9, 1.0), wobble(at, 1.9, 2.0)) * 0.36 + vec2(wobble(at, 5.3, 3.0), wobble(at, 5.3, 4.0)) * 0.17;
    vec2 between = at + warp - 0.5, share = fract(between);
    ivec2 low = ivec2(floor(between)), steps[4];
    share = mix(share, smoothstep(0.0, 1.0, share), 0.6);
    vec4 pulls = vec4((1.0 - share.x) * (1.0 - share.y), share.x * (1.0 - share.y), (1.0 - share.x) * share.y, share.x * share.y);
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

void make_shore(inout Shape it, vec2 at) {
    ivec2 other, above, unused;
    // In pixels of 16 pixel art, which grow more slowly than the art does.
    float unit = max(pixel.y, sqrt(pixel.y / 16.0)), inland = contest(at, it.source, other) / 2.6 / unit;
    contest(at + vec2(0.0, 1.6 * unit), above, unused);
    uint own = flags_at(it.source), theirs = flags_at(other);
    bool is_lined = rank_of(own) > rank_of(theirs) || (rank_of(own) == rank_of(theirs) && own > theirs);
    uint lined = is_lined ? own : theirs;
    // The bank to the north stands a little higher, and so shows its side.
    bool is_under_bank = flags_at(above) != own && rank_of(flags_at(above)) != rank_of(own);
    float ragged = wobble(at, 6.0, 6.0);
    it.rim = is_lined ? it.source : other;

    if ((lined & CRUST) != 0u) {
        if (is_lined) {
            it.shade = inland < 1.0 + 2.2 * ragged ? 0.28 : 1.0;
            it.lining = it.shade == 1.0 && inland < 2.3 + 2.2 * ragged ? 0.75 : 0.0;
        } else {
            it.shade = inland < 1.6 + 2.0 * ragged ? 0.4 : inland < 3.0 + 2.0 * ragged ? 0.72 : 1.0;
        }
    } else if ((lined & FOAM) != 0u) {
        if (is_lined && is_under_bank) {
            it.shade = 0.5;
        } else if (is_lined) {
            it.lining = inland < 1.0 ? (ragged > -0.2 ? 0.62 : 0.3) : inland < 2.8 + 3.0 * ragged ? 0.13 : 0.0;
        } else {
            it.shade = inland < 1.0 ? 0.6 : inland < 2.2 + 3.0 * ragged ? 0.82 : 1.0;
        }
    } else if (is_lined) {
        it.shade = inland < 1.0 ? (is_under_bank ? 1.2 : 0.8) : 1.0;
    } else {
        it.shade = is_under_bank ? 0.72 : inland < 0.8 ? 0.88 : 1.0;
    }
}
