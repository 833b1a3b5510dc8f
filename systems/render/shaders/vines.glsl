// Vines on a figure; see edge.glsl. `px` counts from the middle of its box.

// How far from the middle a row of the figure ends on one side, looking inward from `most` as far as `least`.
float flank(Edge it, float side, float y, float most, float least) {
    return most - march(it, vec2(side * most, y), vec2(-side, 0.0), most - least);
}

// Lays a part of a vine over the paint so far. `depth` is how far within that part the texel is.
vec4 with_part(Edge it, vec4 paint, float depth, float gray, float shown) {
    float ink = it.is_smooth ? 0.35 * coverage(it, depth + 0.2 * unit_of(it)) : float(depth > -0.8);
    paint = mix(paint, vec4(0.06, 0.06, 0.06, 1.0), ink * shown);
    return mix(paint, vec4(vec3(gray), 1.0), coverage(it, depth) * shown);
}

// A stem twines up the outermost limb on each side, from a root that spreads over a mound.
vec4 vines(Edge it, vec2 px) {
    float unit = unit_of(it), ground = -0.5 * it.box.y, up = px.y - ground, uncovered = field(it, px).y;
    float radius = 0.62 * unit, first = step(0.5, rf_random(it.box));
    // The mound lies under both feet, and is lumpy.
    float left = -flank(it, -1.0, ground + 0.07 * it.box.y, 0.5 * it.box.x, -0.2 * it.box.x);
    float right = flank(it, 1.0, ground + 0.07 * it.box.y, 0.5 * it.box.x, -0.2 * it.box.x);
    float aside = (px.x - 0.5 * (left + right)) / (0.5 * abs(right - left) + 2.6 * unit);
    float crest = unit * (2.2 * (1.0 - aside * aside) - 1.0 + 0.2 * sin(2.1 * px.x / unit));
    float earth = min(crest - up, up + unit * (1.5 - 0.6 * aside * aside));
    vec4 paint = with_part(it, vec4(0.0), earth, crest - up < 0.6 * unit ? 0.45 : 0.33, 1.0);
    for (int number = 0; number < 2; number++) {
        float side = 2.0 * float(number) - 1.0, x = side * px.x, is_tall = abs(float(number) - first);
        float tall = it.box.y * mix(0.32, 0.42, is_tall);
        // The limb's line, from the foot to the hip. It may not stray far, so that it keeps off a hand or a weapon.
        float foot = flank(it, side, ground + 0.07 * it.box.y, 0.5 * it.box.x, -0.2 * it.box.x);
        float hip = flank(it, side, ground + 0.28 * it.box.y, foot + 0.5 * unit, foot - 3.0 * unit);
        float inset = 1.3 * unit, swing = 1.75 * unit, pace = TAU / (3.9 * unit);
        float slant = (hip - foot) / (0.3 * it.box.y);
        float grown = clamp(up / tall, 0.0, 1.0), turn = pace * up + 0.5 * grown * sin(TAU * it.phase + side);
        float middle = foot - inset + slant * min(up, 0.3 * it.box.y) + swing * cos(turn);
        float slope = slant - swing * pace * sin(turn), off = (x - middle) / sqrt(1.0 + slope * slope);
        float width = max(radius * (1.2 - 0.55 * grown), 0.5);
        float depth = min(min(width - abs(off), 2.2 * width - 0.4 * abs(x - middle)), min(up, tall - up));
        // It crosses in front of the limb on its way in, and goes behind on its way out.
        bool is_in_front = sin(turn) > -0.45;
        float light = (is_in_front ? 0.74 : 0.62) + 0.11 * clamp(off / width, -1.0, 1.0);
        paint = with_part(it, paint, depth, light, is_in_front ? 1.0 : uncovered);

        // The root humps away from the foot, and a shorter one toward the other foot.
        float along = (x - foot) / unit, reach = along > 0.0 ? 3.0 : 3.2;
        float hump = unit * (0.45 * sin(1.7 * along + 1.2 * is_tall) - 0.3);
        float root_width = max(radius * (1.2 - 0.7 * abs(along) / reach), 0.5);
        depth = min(root_width - 0.85 * abs(up - hump), (reach - abs(along)) * unit);
        paint = with_part(it, paint, depth, 0.37 + 0.1 * clamp((up - hump) / radius, -1.0, 1.0), 1.0);

        // A leaf points up and outward from the stem's first outer bend.
        float bend = TAU / pace;
        vec2 stalk = vec2(x - (foot - inset + slant * min(bend, 0.3 * it.box.y) + swing), up - bend) / unit;
        vec2 way = normalize(vec2(1.0, 0.5 + 0.5 * is_tall + 0.2 * sin(TAU * it.phase)));
        vec2 leaf = vec2(dot(stalk, way) / 1.35 - 1.0, dot(stalk, vec2(-way.y, way.x)));
        depth = (0.6 * (1.0 - leaf.x * leaf.x) - abs(leaf.y)) * unit;
        paint = with_part(it, paint, depth, leaf.y > 0.0 ? 0.92 : 0.76, 1.0);
    }
    return vec4(paint.rgb / max(paint.a, 1e-4), paint.a);
}
