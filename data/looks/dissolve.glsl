// Holes open and wander over the sprite, each with a glowing edge.

uniform float amount; // = 0.5
uniform vec3 color; // = vec3(1.0, 0.56, 0.19)

vec4 look(vec2 px) {
    vec2 place = floor(px) / max(size.x, size.y) * 5.0;
    float angle = 6.2831853 * cycle(0.12), grain = is_smooth ? rf_noise(4.0 * place) : rf_random(px);
    float field = 0.8 * rf_noise(place + 0.8 * vec2(cos(angle), sin(angle))) + 0.2 * grain;
    float left = smoothstep(0.1, 0.9, field) - (amount * entered * 1.2 - 0.19);
    vec4 texel = sprite(px);
    return left < 0.0 ? vec4(0.0) : vec4(left < 0.17 ? color * (1.25 - 4.0 * left) : texel.rgb, texel.a);
}
