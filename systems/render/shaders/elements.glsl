// Fire and lightning on a figure; see edge.glsl. `px` counts from the middle of its box.

const int rf_seed = 0;
#include "gl/noise"

// How far a ray goes before it meets the shape, or `most` if it never does.
float march(Edge it, vec2 start, vec2 way, float most) {
    float gone = 0.0;
    for (int stride = 0; stride < 6; stride++) {
        gone += field_texel(it, floor((start + way * gone + it.origin) / it.coarseness)).x * it.coarseness;
    }
    return min(gone, most);
}

// A drop that points up, from y = 0 to 1. It is how far inside that a place is, as a share of its greatest half width.
float teardrop(vec2 place) {
    float bulb = (0.25 - place.y) / 0.3, tip = (1.0 - place.y) / 0.75;
    return (place.y < 0.25 ? 1.0 - bulb * bulb : tip * (1.0 + 0.5 * max(tip * (1.0 - tip), 0.0))) - abs(place.x);
}

// The heat of one tongue, which is over 0 inside it. It stretches until its tip tears off, and that rises as a wisp.
float tongue(vec2 from_root, vec2 size, float phase, float number) {
    float age = fract(2.0 * phase + 0.41 * number), tall = 0.9 + 0.1 * sin(TAU * phase + 2.4 * number);
    vec2 place = from_root / (size * vec2(1.0, tall));
    place.x += 0.6 * clamp(place.y, 0.0, 1.0) * sin(5.0 * place.y - 2.0 * TAU * phase + 1.9 * number);
    float body = teardrop(place / vec2(1.0, mix(0.66, 1.0, age)));
    float left = max(1.0 - 1.3 * age, 0.01);
    float wisp = teardrop((place - vec2(0.0, 0.74 + 0.3 * age)) / (vec2(0.5, 0.3) * left));
    return max(body * (1.15 - 0.6 * clamp(place.y, 0.0, 1.0)), 0.45 * left * wisp);
}

vec4 flames(Edge it, vec2 px) {
    float unit = unit_of(it), strength = it.radius / (6.0 * unit), ground = -0.5 * it.box.y;
    // Finer art has more tongues, and not only larger ones.
    float count = max(floor(it.box.x / (3.6 * pow(unit, 0.72)) + 0.5), 3.0), pitch = it.box.x / count;
    float half_width = pitch * mix(0.45, 0.7, strength), across = px.x / pitch + 0.5 * count;
    float front = -1.0, behind = -1.0;
    for (int nearest = 0; nearest < 2; nearest++) {
        // In front, each tongue is rooted on the underside of what is just above it: a foot or a hem.
        float number = clamp(floor(across - 0.5) + float(nearest), 0.0, count - 1.0);
        float x = (number + 0.5 - 0.5 * count) * pitch, side = abs(x) / (0.5 * (it.box.x - pitch));
        vec2 probe = vec2(x, ground + 0.1 * it.box.y), aside = vec2(0.3 * pitch, 0.0);
        x += clamp(0.5 * (field(it, probe - aside).x - field(it, probe + aside).x), -aside.x, aside.x);
        float lift = march(it, vec2(x, ground + 0.5), vec2(0.0, 1.0), it.box.y) / it.box.y;
        lift *= step(0.45 * pitch, field(it, vec2(x, ground + 0.04 * it.box.y)).x);
        // Tall and short ones take turns, in a pattern that differs from figure to figure.
        float luck = fract(0.618 * number + rf_random(it.box));
        // It is tallest at the sides, unless the figure is long and has its face there.
        vec2 heights = it.box.x > 1.3 * it.box.y ? vec2(0.75, 0.4) : vec2(0.5, 0.44);
        float height = mix(heights.x, heights.y, side * side) * mix(it.box.y, 16.0 * unit, 0.2);
        height *= (0.55 + 0.6 * luck) * pow(strength, 0.6) * (1.0 - lift) * step(lift, 0.2);
        float base = ground + lift * it.box.y - min(unit, 0.15 * height + 0.5);
        float girth = half_width * (1.05 + 0.35 * luck);
        front = max(front, tongue(px - vec2(x, base), vec2(girth, height + 0.01), it.phase, number));

        // Behind, between those, a row rises from the head, the shoulders and whatever else is uppermost.
        number = clamp(floor(across) + float(nearest), 0.0, count);
        x = (number - 0.5 * count) * pitch * (1.0 - 0.7 / count);
        float root = -ground - march(it, vec2(x, -ground), vec2(0.0, -1.0), it.box.y) - 3.5 * unit;
        root = max(root, ground);
        height = min(0.93 * it.radius - ground - root, 11.0 * unit * strength) * mix(1.0, 0.72, mod(number, 2.0));
        // A weak fire has not yet climbed to the top.
        height *= smoothstep(-0.2, 0.1, 1.5 * strength - 0.1 - (root - ground) / it.box.y);
        vec2 size = vec2(1.15 * half_width, height + 0.01);
        behind = max(behind, tongue(px - vec2(x, root), size, it.phase, number + 7.3));
    }
    float front_cover = coverage(it, (front - 0.04) * half_width);
    float behind_cover = coverage(it, (behind - 0.04) * half_width) * field(it, px).y;
    float heat = max(front, behind_cover > 0.0 ? behind : 0.0);
    // Pixel art has five flat shades of heat, as the fire on the ground does.
    float level = it.is_smooth ? clamp(1.15 * heat, 0.0, 1.0) : min(floor(max(heat, 0.0) * 5.5), 4.0) / 4.0;
    return vec4(vec3(mix(0.42, 0.98, level)), max(front_cover, behind_cover));
}

// The distance to a stroke. In pixel art it is measured along a row or a column, which keeps a slant one pixel thick.
float off_stroke(Edge it, vec2 px, vec2 start, vec2 end) {
    vec2 run = end - start + 1e-4;
    float off = length(px - start - run * clamp(dot(px - start, run) / dot(run, run), 0.0, 1.0));
    return it.is_smooth ? off : off * length(run) / max(abs(run.x), abs(run.y));
}

// A few bolts zigzag along the figure's edge, and jump to new places in every frame.
vec4 arcs(Edge it, vec2 px) {
    float unit = unit_of(it), frame = floor(it.phase * 8.0 + 0.5), bolts = 3.0;
    // Each has a sector to itself.
    float first = 0.38 * frame;
    float bolt = mod(floor(atan(px.y / it.box.y, px.x / it.box.x + 1e-5) / TAU * bolts - first + 0.5) + 0.5, bolts);
    float angle = TAU * (floor(bolt) + first) / bolts;
    vec2 way = normalize(vec2(cos(angle), sin(angle)) * it.box), to_sides = 0.5 * it.box / max(abs(way), 1e-3);
    float farthest = min(to_sides.x, to_sides.y), edge = farthest - march(it, way * farthest, -way, 0.4 * farthest);
    vec2 outward = vec2(cos(angle), sin(angle)), along = vec2(-outward.y, outward.x);
    // It straddles the edge, and keeps off the ground.
    vec2 middle = way * (edge + 0.9 * unit);
    middle.y = max(middle.y, 4.0 * unit - 0.5 * it.box.y);
    vec2 last = middle;
    float off = 1e3;
    for (int number = 0; number < 6; number++) {
        float kink = float(number), place = 0.4 * kink - 1.0;
        float random = rf_random(vec2(kink + 8.0 * floor(bolt), frame)), zig = 2.0 * mod(kink + frame, 2.0) - 1.0;
        float stand = zig * (0.7 + 1.1 * random) - 0.4 * place * place;
        vec2 reach = unit * vec2(4.8 * place + 0.5 * zig, stand);
        vec2 corner = middle + along * reach.x + outward * reach.y;
        corner = it.is_smooth ? corner : snapped(it, corner);
        off = number == 0 ? off : min(off, off_stroke(it, px, last, corner));
        last = corner;
    }
    float taper = clamp(1.3 - abs(dot(px - middle, along)) / (4.8 * unit), 0.3, 1.0);
    float thickness = max(0.28 * unit * taper, 0.51), core = coverage(it, thickness - off);
    float rim = coverage(it, thickness + max(0.25 * unit, 0.55) - off);
    float glare = it.is_smooth ? 0.5 * pow(max(1.0 - off / (1.4 * unit), 0.0), 2.0) : 0.0;
    // It passes behind the face, which is high on an upright figure and at either end of a long one.
    bool may_be_face = it.box.x > 1.3 * it.box.y ? abs(px.x) > 0.2 * it.box.x : px.y > 0.0;
    float shown = may_be_face ? field(it, px).y : 1.0;
    return vec4(vec3(mix(it.is_smooth ? 0.5 : 0.27, 0.85, core)), max(rim, glare) * shown);
}
