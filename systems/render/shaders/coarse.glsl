// Fire and lightning on coarse art, where shading by shares of a width would be noise. Here every length is in whole
// pixels, as an artist would count them. See edge.glsl.

// How many pixels within a flame a place is, along its row. It is widest a third of the way up, and its tip curls.
float within_flame(vec2 from_root, vec2 size, float phase) {
    float up = from_root.y / max(size.y * (0.9 + 0.1 * sin(2.0 * phase)), 0.01);
    float curl = floor(min(0.4 * size.x, 1.3) * up * up * sin(phase - 2.5 * up) + 0.5);
    float width = up < 0.3 ? sqrt(max(1.0 - pow(abs(0.3 - up) / 0.4, 2.0), 0.0)) : pow((1.0 - up) / 0.7, 0.9);
    return up < 0.0 || up > 1.0 ? -1.0 : 0.3 + (size.x - 0.3) * width - abs(from_root.x - curl);
}

// A red rim, an orange band and a yellow heart, each a pixel wide.
float flame_gray(float depth) {
    return depth > 3.2 ? 0.92 : depth > 2.0 ? 0.8 : depth > 1.0 ? 0.61 : 0.42;
}

// Three flames merge behind the figure, and two small ones lick its feet.
vec4 coarse_flames(Edge it, vec2 px) {
    float strength = it.radius / (6.0 * max(unit_of(it), 1.0)), ground = -0.5 * it.box.y, behind = -1.0, front = -1.0;
    // On a tiny figure a weak fire would be nothing but its dark edge.
    strength = is_tiny(it) ? sqrt(0.1 + 0.9 * strength) : strength;
    float hand = sign(rf_random(it.box) - 0.5);
    bool is_long = it.box.x > 1.3 * it.box.y;
    for (int number = -1; number < 2; number++) {
        float side = float(number), phase = TAU * it.phase + 2.2 * side;
        float x = side * (is_tiny(it) ? 0.5 * it.box.x - 0.5 : 0.5 * it.box.x - 2.6);
        float top = -ground - march(it, vec2(0.8 * x, -ground), vec2(0.0, -1.0), 0.5 * it.box.y);
        float tip = min(top + (9.0 - (is_tiny(it) ? 5.0 : 3.0) * abs(side)) * strength, it.radius - ground + 0.4);
        // A weak fire has not yet climbed to the top.
        tip = mix(ground, tip, min(0.3 + strength, 1.0));
        float root = max(tip - (number == 0 ? 11.0 : 14.0), ground), girth = (is_tiny(it) ? 0.5 - 0.2 * abs(side) : 0.3 - 0.04 * abs(side)) * it.box.x;
        vec2 size = vec2(girth * mix(0.6, 1.0, strength), tip - root);
        behind = max(behind, within_flame(px - snapped(it, vec2(x, root)) + vec2(0.0, 0.5), size, phase));

        vec2 foot = snapped(it, vec2(side * (is_long ? 0.2 : 0.27) * it.box.x, ground - 0.5));
        size = vec2(is_long ? 2.2 : 2.5 + 0.3 * side * hand, min(0.4 * it.box.y + 2.5, 6.8 + 1.2 * side * hand)) * sqrt(strength);
        front = number == 0 ? front : max(front, within_flame(px - foot + vec2(0.0, 0.5), size, phase + 1.0));
    }
    vec2 found = field(it, px);
    if (is_tiny(it)) {
        // Such art has no outline, so the fire keeps a dark one round it.
        float gray = found.x < 1.1 ? 0.06 : flame_gray(1.6 * behind);
        return vec4(vec3(gray), found.y * float(behind > 0.0 && !is_between_limbs(it, px)));
    }
    behind = found.y > 0.0 ? behind : -1.0;
    return vec4(vec3(flame_gray(front > 0.0 ? 1.25 * front : behind)), float(max(front, behind) > 0.0));
}

// Is a pixel on a bolt? It is two slanting strokes, and a level one between them.
bool is_on_bolt(vec2 at, float reach) {
    vec2 off = abs(at);
    return off.y <= reach && (at.y == 0.0 ? off.x <= 1.0 : at.x == at.y - 2.0 * sign(at.y));
}

// A bolt strikes each flank of the figure, high and low by turns.
vec4 coarse_arcs(Edge it, vec2 px) {
    float frame = floor(it.phase * 8.0 + 0.5), side = step(0.0, px.x) * 2.0 - 1.0, reach = it.box.y < 14.0 ? 3.0 : 4.0;
    float height = mod(floor(frame / 2.0) + step(0.0, px.x), 2.0) * 0.7 + 0.3 * mod(frame, 2.0);
    float y = mix(reach + 0.5 - 0.5 * it.box.y, 0.5 * it.box.y - 0.5, height);
    // It lies against whatever is outermost beside it. On a tiny figure it keeps a pixel off, or it would seem a limb.
    float inset = 0.25 * it.box.x;
    for (int row = -2; row < 3; row += 2) {
        inset = march(it, vec2(side * (0.5 * it.box.x - 0.5), y + float(row)), vec2(-side, 0.0), inset);
    }
    vec2 at = round(px - snapped(it, vec2(side * (0.5 * it.box.x - inset + (is_tiny(it) ? 2.5 : 0.5)), y)));
    at.x *= 1.0 - 2.0 * step(4.0, frame);
    if (is_on_bolt(at, reach)) {
        return vec4(vec3(0.82), 1.0);
    }
    bool is_beside = is_on_bolt(at + vec2(1.0, 0.0), reach) || is_on_bolt(at - vec2(1.0, 0.0), reach);
    return vec4(vec3(0.27), field(it, px).y * float(is_beside && !is_tiny(it)));
}
