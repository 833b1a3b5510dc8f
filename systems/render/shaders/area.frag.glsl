// A spell over some tiles as one shape, on the art's pixel grid. See `ShapePlan` for what its texels hold.

#include "render/shape"

const int rf_seed = 0;
#include "gl/noise"

uniform vec2 origin;  // in tiles, from the first
uniform float depth_tiles;  // how far behind its front it has died down
uniform bool is_over;  // is it being drawn in front of the bodies?

// Each style gives a heat from 0 to 1, an opacity, and how much of what is behind it is covered.
// `inside` passes 0.5 at the shape's edge.

// Noise that streams away from the origin. It is drawn out that way, and has no seam.
float streaming(vec2 away, float fineness, float gone) {
    float far = length(away);
    return rf_noise(away / max(far, 0.3) * (2.2 + 0.25 * far) * fineness + vec2(0.62, 0.38) * (far - gone) * fineness);
}

// A bright front, and behind it tongues that leap up, tear apart and die down.
vec3 blaze(vec2 place, vec2 away, float inside, float age) {
    vec2 rising = vec2(place.x + 0.12 * sin(place.y * 4.0 - age * 9.0), place.y);
    float lick = 0.62 * rf_noise(rising * vec2(2.6, 1.5) - vec2(0.0, age * 3.0));
    lick += 0.38 * rf_noise(rising * vec2(5.5, 3.4) - vec2(9.0, age * 6.0));
    float rush = streaming(away, 1.5, age * 3.0) - 0.5;
    float fuel = min(age * depth_tiles * 1.1 + 0.25 + 0.5 * rush, 1.0) * (1.0 - 0.95 * pow(max(age, 0.0), 0.8));
    float fringe = 2.2 * (inside - 0.42 + 0.6 * (lick - 0.5));
    float heat = min(fuel + (lick - 0.58) * (0.85 + 0.7 * age) + 0.25 * rush, fringe);
    return vec3(0.3 + 0.72 * heat, float(heat > 0.05) * mix(0.92, 0.75, age), 0.8);
}

// A crest that runs along the ground, the rays that it drags, and glints that it leaves behind.
vec3 wave(vec2 place, vec2 away, float inside, float age) {
    float rays = rf_noise(away / max(length(away), 0.2) * 7.0 + 20.0);
    float behind = age * depth_tiles + 0.22 * (rays - 0.5) + 0.2, fading = clamp(1.0 - age, 0.0, 1.0);
    float edge = clamp((inside - 0.35 + 0.25 * (rays - 0.5)) * 4.0, 0.0, 1.0) * step(0.0, behind);
    // A small ring has a thin crest, or it would be a disc.
    float crest = 1.0 - behind / ((0.35 + 1.3 * rays * rays) * min(0.15 + 0.28 * length(away), 1.0));
    float thin = 0.16 * fading * fading * (0.4 + rays);
    float grain = fract(rf_random(floor(place * 16.0)) + floor(age * 5.0) * 0.37);
    float glint = step(1.0 - 0.014 * fading, grain) * step(0.5, edge);
    // What is left behind the crest thins out in flat steps, with ragged edges.
    float opacity = floor(max(sqrt(max(crest, 0.0)), thin) * edge * 3.0 + 0.8 * rf_noise(place * 5.0)) / 3.0;
    return vec3(max(behind < 0.13 ? 1.0 : 0.5 + 0.36 * max(crest, 0.0), glint), max(0.92 * opacity, glint), 0.45);
}

// The height of a heap of round billows, from 0 to 1, which churn as they age.
float billows(vec2 place, float age) {
    float height = 0.0;
    for (int number = 0; number < 4; number++) {
        vec2 cell = floor(place - 0.5) + vec2(number & 1, number >> 1);
        float turn = 6.2832 * rf_random(cell) + 3.0 * age;
        vec2 off = place - cell - 0.5 - 0.2 * vec2(cos(turn), sin(turn));
        height = max(height, 1.0 - dot(off, off) / 0.62);
    }
    return height;
}

// One mass of billows that rolls out, rises and thins away.
vec3 cloud(vec2 place, float inside, float age) {
    float swell = clamp(min(age * 6.0 + 0.3, (1.0 - age) * 2.2), 0.0, 1.0);
    vec2 drifted = mat2(0.8, 0.6, -0.6, 0.8) * (place - vec2(0.2, 0.9) * age);
    float heap = 0.42 * billows(drifted * 0.8, age) + 0.22 * billows(drifted * 1.9, -age);
    heap += 0.5 * rf_noise(drifted * 0.9);
    float thickness = swell * clamp(inside * 1.9 - 0.3, 0.0, 1.0) + heap - 1.3;
    float layer = min(ceil(max(thickness, 0.0) * 5.5), 3.0);
    return vec3(0.42 + 0.09 * layer, (0.1 + 0.12 * layer) * min(layer, 1.0), 0.75);
}

// Round puffs that rise from a cloud, swelling and shrinking as they go. Each is lit from the upper left.
vec3 puffs(vec2 place, float inside, float age) {
    float swell = clamp(min(age * 6.0, (1.0 - age) * 2.0), 0.0, 1.0) * clamp(inside * 3.0 - 0.5, 0.0, 1.0);
    vec2 grid = place - vec2(0.3, 2.4) * age;
    vec3 look = vec3(0.0);
    for (int number = 3; number >= 0; number--) {
        vec2 cell = floor(grid - 0.5) + vec2(number & 1, number >> 1);
        float chance = rf_random(cell), radius = sqrt(swell) * (0.42 + 0.17 * sin(6.2832 * chance + 7.0 * age));
        vec2 off = (grid - cell - 0.1 - 0.8 * fract(vec2(7.3, 31.7) * chance)) / max(radius, 1e-3);
        bool is_lit = length(off + vec2(0.3, -0.4)) < 0.85;
        vec3 puff = is_lit ? vec3(0.74, 0.34 * swell, 0.6) : vec3(0.6, 0.24 * swell, 0.6);
        look = length(off) < 1.0 && chance > 0.25 ? puff : look;
    }
    return look;
}

// A magic circle that just fits the shape. It is drawn round, turns, and fades.
vec3 sigil(vec2 tile, float age) {
    vec2 away = tile - tile_count / 2.0;
    float radius = min(tile_count.x, tile_count.y) / 2.0 - 1.05, pen = 0.5 / min(pixels.x, 24.0), far = length(away);
    float turn = atan(away.y, away.x + 1e-5) / 6.2832, spun = turn + 0.12 * age, band = 0.16 + 0.07 * radius;
    // A small one has too few pixels for runes, and has a simpler star.
    bool is_small = radius * pixels.x < 30.0;
    float inner = radius - (is_small ? 5.0 * pen : band), line = min(abs(far - radius), abs(far - inner));
    // Folding the turn gives the distances to the two sides of the star that can be nearest.
    float points = is_small ? 5.0 : 7.0, wedge = 6.2832 / points, folded = abs(fract(spun * points) - 0.5) * wedge;
    vec2 sides = abs(far * cos(vec2(folded, wedge - folded)) - cos(wedge) * inner);
    line = far < inner ? min(line, min(sides.x, sides.y)) : line;
    float runes = floor(radius * 9.0), along = (turn - 0.1 * age) * runes, height = (radius - far) / band;
    float stroke = rf_random(vec2(mod(floor(along * 3.0), runes * 3.0), floor(height * 3.0)));
    bool is_rune = !is_small && fract(along) < 0.67 && abs(height - 0.5) < 0.24 && stroke < 0.7;
    float drawn = step(fract(0.25 - turn), age * 5.0) * step(0.0, age) * min((1.0 - age) * 4.0, 1.0);
    // Its lines glow, on a dark disc that sets them off from its own light.
    vec3 ground = line < 3.0 * pen ? vec3(0.5, 0.3, 0.6) : vec3(0.1, 0.45 * step(far, radius), 1.0);
    // The star dims toward the middle, so that whoever stands there stands out.
    float boldness = far < 0.85 * inner && !is_small ? 0.62 : 0.88;
    return line < pen || is_rune ? vec3(boldness, drawn, 0.9) : ground * vec3(1.0, drawn, 1.0);
}

// Shafts of light that break out from the middle one after another, widen as they go, and fade at their ends.
vec3 rays(vec2 tile, float age) {
    vec2 away = tile - tile_count / 2.0;
    float far = length(away) / (min(tile_count.x, tile_count.y) / 2.0 - 1.0);
    float turn = (atan(away.y, away.x + 1e-5) / 6.2832 + 0.03 * age) * 11.0, number = mod(floor(turn), 11.0);
    float grown = clamp((age - 0.6 * fract(0.618 * number)) * 6.0, 0.0, 1.0), chance = fract(0.37 * number);
    float aside = abs(fract(turn) - 0.5) / ((0.12 + 0.2 * chance) * grown + 1e-4);
    float shaft = step(aside, 1.0) * (1.0 - far / (grown * (0.65 + 0.35 * chance) + 1e-4)) * (aside < 0.55 ? 1.5 : 0.8);
    float core = 1.6 - far / (0.04 + 0.16 * age);
    float light = max(shaft, core) * min((1.0 - age) * 8.0, 1.0) * step(0.0, age);
    float level = ceil(clamp(light, 0.0, 1.0) * 7.0) / 7.0;
    return vec3(0.42 + 0.55 * level, level, 0.3);
}

void main() {
    vec2 tile = on_grid(), place = first_tile + tile;
    vec4 found = blended(tile), own = blended(floor(tile) + 0.5);
    // Ages are blended straight between tiles, which would make a small ring a diamond.
    float far = length(tile - origin), age = found.g - max(far - found.a, -0.5) / depth_tiles * step(found.a, 1e3);
    vec3 look = STYLE == BLAZE ? blaze(place, tile - origin, found.r, age)
        : STYLE == WAVE ? wave(place, tile - origin, found.r, age)
        : STYLE == CLOUD ? (is_over ? puffs(place, found.r, age) : cloud(place, found.r, age))
        : STYLE == SIGIL ? sigil(tile, found.g) : rays(tile, found.g);
    // None of it falls on a wall or on ground that is out of sight.
    look.y *= step(age, 1.0) * own.b;
    color = painted(look, STYLE == BLAZE || STYLE == CLOUD ? (place.y - 0.5) * tile_size.y : 1e9);
}
