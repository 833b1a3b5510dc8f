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
    // On the smallest art a wisp would be a stray pixel.
    return max(body * (1.15 - 0.6 * clamp(place.y, 0.0, 1.0)), size.x < 2.0 ? -1.0 : 0.45 * left * wisp);
}

vec4 flames(Edge it, vec2 px) {
    float unit = unit_of(it), strength = it.radius / (6.0 * unit), ground = -0.5 * it.box.y;
    // Finer art has more tongues, and not only larger ones.
    float count = max(floor(it.box.x / (3.6 * pow(unit, 0.72)) + 0.5), 3.0), pitch = it.box.x / count;
    float half_width = pitch * mix(0.45, 0.7, strength), across = px.x / pitch + 0.5 * count;
    float front = -1.0, behind = -1.0;
    for (int nearest = 0; nearest < 2; nearest++) {
        // In front, a row climbs the legs. It is tallest at the sides, and low where there is nothing to burn.
        float number = clamp(floor(across - 0.5) + float(nearest), 0.0, count - 1.0);
        float x = (number + 0.5 - 0.5 * count) * pitch, side = abs(x) / (0.5 * (it.box.x - pitch));
        float gap = field(it, vec2(x, ground + 0.25 * it.box.y)).x / pitch;
        float height = mix(0.52, 0.85, side * side) * mix(it.box.y, 16.0 * max(unit, 0.8), 0.3);
        height *= pow(strength, 0.6) / (1.0 + 0.7 * gap);
        vec2 from_root = px - vec2(x, ground - 0.12 * height);
        front = max(front, tongue(from_root, vec2(half_width, 1.12 * height), it.phase, number));

        // Behind, between those, a row rises from the head, the shoulders and whatever else is uppermost.
        number = clamp(floor(across) + float(nearest), 0.0, count);
        x = (number - 0.5 * count) * pitch * (1.0 - 0.7 / count);
        float root = -ground - march(it, vec2(x, -ground), vec2(0.0, -1.0), it.box.y) - 2.0 * unit;
        root = max(root, ground);
        height = min(0.93 * it.radius - ground - root, 10.0 * unit * strength) * mix(1.0, 0.72, mod(number, 2.0));
        height *= unit < 0.6 ? step(0.5, abs(number - 0.5 * count) - 0.6) : 1.0;  // or a small head would be lost
        // A weak fire has not yet climbed to the top.
        height *= smoothstep(-0.2, 0.1, 1.5 * strength - 0.1 - (root - ground) / it.box.y);
        vec2 size = vec2(0.9 * half_width, height + 0.01);
        behind = max(behind, tongue(px - vec2(x, root), size, it.phase, number + 7.3));
    }
    float front_cover = coverage(it, (front - 0.04) * half_width);
    float behind_cover = coverage(it, (behind - 0.04) * half_width) * field(it, px).y;
    float heat = max(front, behind_cover > 0.0 ? behind : 0.0);
    float floor_cover = coverage(it, px.y - ground + 0.3 * unit - 1.2 * unit * pow(abs(2.0 * px.x / it.box.x), 4.0));
    // Pixel art has five flat shades of heat, as the fire on the ground does.
    float level = it.is_smooth ? clamp(1.15 * heat, 0.0, 1.0) : min(floor(max(heat, 0.0) * 5.5), 4.0) / 4.0;
    return vec4(vec3(mix(0.42, 0.98, level)), max(front_cover, behind_cover) * floor_cover);
}

// One corner of the zigzag that runs right round the figure. They lie on its edge and stand off it by turns.
vec2 kink(Edge it, float number, float count, float frame) {
    number = mod(number + 0.5, count) - 0.5;
    float angle = TAU * (number + 0.7 * rf_random(vec2(number + 0.5, frame + 20.0)) - 0.35) / count;
    vec2 way = normalize(vec2(cos(angle), sin(angle)) * it.box), to_sides = 0.5 * it.box / max(abs(way), 1e-3);
    float farthest = min(to_sides.x, to_sides.y), edge = farthest - march(it, way * farthest, -way, 0.5 * farthest);
    // Low down it may cut across the body, but never across the face.
    float stand = mod(number + 0.5, 2.0) < 1.0 ? mix(-0.75, -0.1, step(-0.25, way.y)) : 0.62;
    // The last term keeps it off the smallest art, which it would otherwise hide.
    return way * (edge + it.radius * stand * (0.6 + 0.4 * rf_random(vec2(number + 0.5, frame))) + 1.2 / it.radius);
}

// The distance to a stroke. In pixel art it is measured along a row or a column, which keeps a slant one pixel thick.
float off_stroke(Edge it, vec2 px, vec2 start, vec2 end) {
    vec2 run = end - start + 1e-4;
    float off = length(px - start - run * clamp(dot(px - start, run) / dot(run, run), 0.0, 1.0));
    return it.is_smooth ? off : off * length(run) / max(abs(run.x), abs(run.y));
}

vec4 arcs(Edge it, vec2 px) {
    float unit = unit_of(it), frame = floor(it.phase * 8.0 + 0.5), count = unit < 0.6 ? 12.0 : unit < 1.4 ? 16.0 : 24.0;
    float place = atan(px.y / it.box.y, px.x / it.box.x + 1e-5) / TAU * count, corner = floor(place + 0.5);
    vec2 middle = kink(it, corner, count, frame);
    // Two bolts show, on opposite sides, and jump to new places in every frame.
    float first = floor(frame * count * 0.19), strokes = floor(0.32 * count), off = 1e3;
    for (int side = 0; side < 2; side++) {
        float stroke = mod(corner + float(side) - 0.5 - first, 0.5 * count);
        float found = off_stroke(it, px, middle, kink(it, corner + float(2 * side - 1), count, frame));
        off = stroke < strokes ? min(off, found) : off;
    }
    float along = mod(place - first + 1.0, 0.5 * count) - 1.0;
    float taper = clamp(1.5 - abs(2.4 * along / strokes - 1.2), 0.3, 1.0);
    float thickness = max(0.34 * unit * taper, 0.5), core = coverage(it, thickness - off);
    // On the smallest art there is no room for a colored edge, so its ends take the color.
    float rim = unit < 0.6 ? core : coverage(it, thickness + max(0.3 * unit, 0.8) - off);
    float glare = it.is_smooth ? 0.5 * pow(max(1.0 - off / (1.4 * unit), 0.0), 2.0) : 0.0;
    return vec4(vec3(unit < 0.6 ? mix(0.45, 1.0, step(0.6, taper)) : mix(0.36, 0.92, core)), max(rim, glare));
}
