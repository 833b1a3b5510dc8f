// Below a lapping line of foam, the sprite is a faint and wavering shape.

uniform float depth; // = 0.35
uniform vec3 color; // = vec3(0.66, 0.88, 1.0)

vec4 look(vec2 px) {
    float wave = 6.2831853 * cycle(0.6), foam_px = is_smooth ? 0.45 * figure_unit : max(floor(0.6 * figure_unit), 1.0);
    // The line goes round the body, so it dips in front.
    float side = min(abs(2.0 * px.x / size.x - 1.0), 1.0);
    float dip = 1.5 * figure_unit * (0.3 - side * side) * 4.0 * depth * (1.0 - depth);
    float under_px = (depth * size.y - dip) * entered - px.y + 0.2 * figure_unit * sin(px.x / figure_unit * 0.9 + wave);
    vec4 sunk = sprite(px + vec2(0.35 * figure_unit * sin(under_px / figure_unit * 1.3 + wave), 0.0));
    vec4 texel = sprite(px);
    vec2 past = vec2(under_px, under_px - foam_px);
    past = is_smooth ? clamp(past + 0.5, 0.0, 1.0) : step(0.0, past);
    vec4 seen = vec4((0.5 * sunk.rgb + 0.3) * color * color * color, sunk.a * 0.55);
    return mix(vec4(mix(texel.rgb, color, past.x), texel.a), seen, past.y);
}
