// A whirlpool winds the old picture up, and unwinds as the new.

uniform vec2 origin; // = vec2(0.5)
uniform float turns; // = 1.5

vec4 transition(vec2 uv) {
    float wound = 0.5 - 0.5 * cos(RF_TAU * progress), near = max(1.0 - rf_outward(origin, uv), 0.0);
    vec2 from = origin + rf_turn(RF_TAU * turns * wound * near * near) * rf_from(origin, uv) / vec2(ratio, 1.0);
    // Mirrored at the edges, which would otherwise smear.
    from = 1.0 - abs(1.0 - abs(from));
    return mix(getFromColor(from), getToColor(from), smoothstep(0.35, 0.65, progress));
}
