// A shadow hangs over the head, with a ragged lower edge that drifts.

vec4 look(vec2 px) {
    float edge = 0.56 * size.y + 0.7 * figure_unit * sin(px.x / figure_unit * 0.9 + 6.2831853 * cycle(0.4));
    float shade = clamp((px.y - edge) / (2.0 * figure_unit) + 0.5, 0.0, 1.0);
    shade = is_smooth ? shade : floor(2.0 * shade + 0.5) / 2.0;
    vec4 texel = sprite(px);
    return vec4(mix(texel.rgb, texel.rgb * vec3(0.52, 0.48, 0.66), shade), texel.a);
}
