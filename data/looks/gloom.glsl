// A shadow hangs over the head, with a ragged edge that drifts.

uniform vec2 lean; // = vec2(0.0, 0.0)

vec4 look(vec2 px) {
    float drift = 6.2831853 * cycle(0.4);
    // A long figure's head is all of one end, and any other's is at the top.
    bool is_at_end = size.x > 1.3 * size.y && abs(lean.x) > 0.2;
    float within = is_at_end ? (px.x - 0.5 * size.x) * sign(lean.x) - 0.08 * size.x : px.y - 0.56 * size.y;
    within -= 0.7 * figure_unit * sin((is_at_end ? px.y : px.x) / figure_unit * 0.9 + drift);
    float shade = clamp(within / (2.0 * figure_unit) + 0.5, 0.0, 1.0);
    shade = is_smooth ? shade : floor(2.0 * shade + 0.5) / 2.0;
    // A tiny figure's head is told from its body only by its color.
    shade *= max(size.x, size.y) < 11.0 ? 0.3 : 1.0;
    vec4 texel = sprite(px);
    return vec4(mix(texel.rgb, texel.rgb * vec3(0.52, 0.48, 0.66), shade), texel.a);
}
