// The old picture scorches, chars and burns away behind a line of embers.

uniform vec2 origin; // = vec2(0.5, 0.0)
uniform vec3 color; // = vec3(1.0, 0.42, 0.08)

vec4 transition(vec2 uv) {
    vec2 place = rf_from(vec2(0.5), uv);
    float grain = rf_noise(place * 70.0);
    float turn = 0.95 * rf_outward(origin, uv) + 0.55 * (rf_clouds(place * 4.5) - 0.55) + 0.02 * grain;
    float burnt = rf_front(clamp(turn, 0.0, 1.0), 0.26);

    vec4 paper = getFromColor(uv), under = getToColor(uv);
    paper.rgb *= mix(vec3(1.0), vec3(0.7, 0.42, 0.2), smoothstep(0.0, 0.35, burnt));
    paper.rgb *= 1.0 - 0.92 * smoothstep(0.25, 0.5, burnt);
    float heat = smoothstep(0.46, 0.66, burnt) * (0.75 + 0.5 * grain);
    paper.rgb = min(paper.rgb + paper.a * (color * 1.3 * heat + pow(heat * 0.85 + 1e-6, 6.0) * 0.6), paper.a);
    under.rgb = min(under.rgb + under.a * color * 0.7 * (1.0 - smoothstep(0.55, 1.0, burnt)), under.a);
    return mix(paper, under, smoothstep(0.66, 0.68, burnt));
}
