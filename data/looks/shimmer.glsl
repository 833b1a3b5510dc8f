// All but gone: dashes of light and dark run along the edge of its shape.

vec4 look(vec2 px) {
    // A tiny figure is nearly all edge, so it is only faint. See `is_tiny` in looks/builder.py.
    if (max(size.x, size.y) < 11.0) {
        vec4 plain = sprite(px);
        return vec4(mix(plain.rgb, vec3(0.8, 0.92, 1.0), 0.2), plain.a * (0.36 + 0.06 * sin(6.2831853 * cycle(0.8))));
    }
    vec2 reach = vec2(max(floor(0.45 * figure_unit + 0.5), 1.0), 0.0);
    float beside = min(sprite(px + reach).a, sprite(px - reach).a);
    float edge = 1.0 - min(beside, min(sprite(px + reach.yx).a, sprite(px - reach.yx).a));
    edge = is_smooth ? edge : step(0.5, edge);
    float glint = 0.5 + 0.5 * sin((px.x + px.y) / figure_unit * 0.6 - 6.2831853 * cycle(0.8));
    vec4 texel = sprite(px), line = vec4(mix(vec3(0.3, 0.4, 0.7), vec3(0.8, 0.92, 1.0), glint), 0.4 + 0.5 * glint);
    // Black by the feet, with no color just inside it, is more likely a painted shadow than an outline.
    vec3 near = sprite(px + 2.0 * reach).rgb + sprite(px - 2.0 * reach).rgb + sprite(px + 2.0 * reach.yx).rgb;
    near += sprite(px + reach).rgb + sprite(px - reach).rgb + sprite(px + reach.yx).rgb + texel.rgb;
    line.a *= px.y < 0.3 * size.y && dot(near, vec3(1.0)) < 0.03 ? 0.15 : 1.0;
    return mix(vec4(texel.rgb, 0.14), line, edge) * vec4(1.0, 1.0, 1.0, texel.a);
}
