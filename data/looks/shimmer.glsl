// All but gone: dashes of light and dark run along the edge of its shape.

vec4 look(vec2 px) {
    vec2 step_px = vec2(max(floor(size.y / 24.0 + 0.5), 1.0), 0.0);
    float beside = min(sprite(px + step_px).a, sprite(px - step_px).a);
    bool is_edge = min(beside, min(sprite(px + step_px.yx).a, sprite(px - step_px.yx).a)) < 0.5;
    float glint = 0.5 + 0.5 * sin((px.x + px.y) / step_px.x * 0.6 - 6.2831853 * cycle(0.8));
    vec4 texel = sprite(px);
    return is_edge ? vec4(mix(vec3(0.3, 0.4, 0.7), vec3(0.8, 0.92, 1.0), glint), texel.a * (0.4 + 0.5 * glint))
                   : vec4(texel.rgb, texel.a * 0.14);
}
