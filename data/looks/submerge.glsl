// Below a lapping line of foam, the sprite is a faint and wavering shape.

uniform float depth; // = 0.4
uniform vec3 color; // = vec3(0.66, 0.88, 1.0)

vec4 look(vec2 px) {
    float wave = 6.2831853 * cycle(0.6), foam_px = max(0.6 * figure_unit, 1.0);
    float under_px = depth * entered * size.y - px.y + 0.5 * figure_unit * sin(px.x / figure_unit * 0.7 + wave);
    vec4 sunk = sprite(px + vec2(0.7 * figure_unit * sin(under_px / figure_unit * 1.3 + wave), 0.0));
    vec4 texel = sprite(px);
    vec2 past = vec2(under_px, under_px - foam_px);
    past = is_smooth ? clamp(past + 0.5, 0.0, 1.0) : step(0.0, past);
    return mix(vec4(mix(texel.rgb, color, past.x), texel.a), vec4(sunk.rgb * color * 0.5, sunk.a * 0.3), past.y);
}
