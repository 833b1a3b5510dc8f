// Ice creeps in from the edges, and thaws to show the new picture.

uniform vec3 color; // = vec3(0.72, 0.88, 1.0)

vec4 transition(vec2 uv) {
    vec2 place = rf_from(vec2(0.5), uv);
    // Long thin cells at three angles cross like needles of ice.
    float needles = 0.0;
    for (int way = 0; way < 3; way++) {
        needles = max(needles, rf_random(rf_turn(RF_TAU * (0.05 + float(way) / 6.0)) * place * vec2(11.0, 110.0)));
    }
    needles = needles * needles * needles;
    float turn = 0.62 * (1.0 - rf_outward(vec2(0.5), uv)) + 0.24 * rf_noise(place * 5.0) + 0.14 * (1.0 - needles);
    float passed = rf_front(turn, 0.9), ice = smoothstep(0.0, 0.22, passed) * (1.0 - smoothstep(0.62, 1.0, passed));

    vec2 from = uv + (needles - 0.5) * 0.02 * ice;
    vec4 under = mix(getFromColor(from), getToColor(from), smoothstep(0.3, 0.55, passed));
    float level = 0.42 + 0.4 * needles + 0.4 * dot(under.rgb, vec3(0.3, 0.6, 0.1));
    vec3 frozen = min(pow(color + 1e-6, vec3(3.0 - 2.4 * level)) * (0.35 + 0.7 * level), 1.0);
    return vec4(mix(under.rgb, frozen * under.a, 0.9 * ice), under.a);
}
