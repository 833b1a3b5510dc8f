// The old picture is peeled back from its lower right corner, round a cylinder.

uniform float radius; // = 0.11

vec4 transition(vec2 uv) {
    vec2 scale = vec2(ratio, 1.0), outward = normalize(vec2(1.0, -0.45));
    float r = max(radius, 1e-3), reach = 0.5 * dot(abs(outward), scale);
    float past = dot(rf_from(vec2(0.5), uv), outward) - mix(reach, -reach - r, progress);

    // Two layers of the page lie over a pixel: its front, on the way up the cylinder, and its back, coming over.
    float arc = r * asin(clamp(past / r, 0.0, 1.0)), steep = arc / (0.25 * RF_TAU * r);
    vec2 front = uv + outward / scale * (arc - max(past, 0.0));
    vec2 back = uv + outward / scale * (0.5 * RF_TAU * r - (past > 0.0 ? arc + past : 2.0 * past));
    float lifted = min(10.0 * min(progress, 1.0 - progress), 1.0);

    vec4 color = rf_shaded(getToColor(uv), 1.0 - 0.65 * lifted * exp(-max(past - r, 0.0) / r));
    if (past < r && rf_inside(front) > 0.0) {
        float shadow = 0.5 * lifted * exp(-30.0 * length(rf_from(clamp(back, 0.0, 1.0), back)));
        color = rf_shaded(getFromColor(front), (1.0 - shadow) * (1.0 - 0.5 * steep));
    }
    if (past < r && rf_inside(back) > 0.0) {
        vec4 ink = getFromColor(back);
        vec4 paper = vec4(mix(ink.rgb, vec3(0.93, 0.88, 0.76) * ink.a, 0.8), ink.a);
        color = rf_over(rf_shaded(paper, 0.95 + 0.15 * sin(5.0 * steep) - 0.25 * steep), color);
    }
    return color;
}
