// Below a lapping line of foam, the sprite is a faint and wavering shape.

uniform float depth; // = 0.4
uniform vec3 color; // = vec3(0.66, 0.88, 1.0)

vec4 look(vec2 px) {
    float unit = max(size.y / 16.0, 1.0), wave = 6.2831853 * cycle(0.6);
    float under = (depth * entered * size.y - px.y) / unit + 0.6 * sin(px.x / unit * 0.7 + wave);
    vec4 sunk = sprite(px + vec2(unit * sin(under * 1.3 + wave), 0.0)), texel = sprite(px);
    return under < 0.0 ? texel : under < 1.0 ? vec4(color, texel.a) : vec4(sunk.rgb * color * 0.5, sunk.a * 0.22);
}
