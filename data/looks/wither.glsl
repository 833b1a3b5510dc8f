// Drained to the color of a dead leaf, with blots of rot that creep up from the feet.

uniform float amount; // = 0.4
uniform vec3 color; // = vec3(0.66, 0.58, 0.4)

vec4 look(vec2 px) {
    float angle = 6.2831853 * cycle(0.12);
    float blots = rf_clouds(px / figure_unit * 0.33 + 0.5 * vec2(cos(angle), sin(angle)));
    float rot = amount * entered * 1.5 - 0.6 * blots - 0.75 * px.y / size.y;
    // x: it has turned dark. y: it has crumbled away.
    vec2 past = vec2(rot, rot - 0.3);
    past = is_smooth ? smoothstep(-0.015, 0.015, past) : step(0.0, past);
    vec4 texel = sprite(px);
    float light = dot(texel.rgb, vec3(0.299, 0.587, 0.114));
    vec3 dry = mix(texel.rgb, color * 1.35 * pow(light, 0.75), min(2.1 * amount, 1.0));
    return vec4(mix(dry, dry * vec3(0.5, 0.4, 0.55), past.x), texel.a * (1.0 - past.y));
}
