// The lowest part wavers, narrows and thins to nothing.

vec4 look(vec2 px) {
    float low = clamp(1.0 - px.y / (0.42 * size.y), 0.0, 1.0) * entered;
    float waver = sin(px.y / size.y * 11.0 + 6.2831853 * cycle(0.9)) * 0.11 * size.x * low;
    vec4 texel = sprite(vec2(0.5 * size.x + (px.x + waver - 0.5 * size.x) * (1.0 + 1.6 * low * low), px.y));
    return vec4(mix(texel.rgb, vec3(0.75, 1.0, 0.95), 0.22 + 0.3 * low), texel.a * (1.0 - 0.7 * low));
}
