// Drained to the pallor of a dead leaf, with rot that climbs from the feet. Far gone, it crumbles behind that.

uniform float amount; // = 0.4
uniform vec3 color; // = vec3(0.8, 0.74, 0.62)

vec4 look(vec2 px) {
    float angle = 6.2831853 * cycle(0.12);
    float blots = rf_clouds(px / figure_unit * 0.45 + 0.5 * vec2(cos(angle), sin(angle)));
    float rot = amount * entered * (1.3 + 0.9 * amount) - 0.75 * blots - 1.1 * px.y / size.y;
    // x: it has turned dark. y: it has crumbled away.
    vec2 past = vec2(rot + 0.1, rot - 1.0 + amount);
    past = is_smooth ? smoothstep(-0.015, 0.015, past) : step(0.0, past);
    vec4 texel = sprite(px);
    float light = dot(texel.rgb, vec3(0.24, 0.66, 0.1));
    // Contrast has to do the work that color did.
    light = is_smooth ? 1.5 * pow(light, 1.4) : 1.3 * pow(light, 0.75) * smoothstep(0.0, 0.12, light);
    vec3 dry = mix(texel.rgb, light * mix(vec3(0.72, 0.6, 0.74), color, min(1.6 * light, 1.0)), min(2.3 * amount, 1.0));
    return vec4(mix(dry, dry * vec3(0.6, 0.46, 0.44), past.x), texel.a * (1.0 - past.y));
}
