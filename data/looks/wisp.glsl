// The lowest part wavers and thins to nothing, from the sides in.

vec4 look(vec2 px) {
    float low = clamp(1.0 - px.y / (0.5 * size.y), 0.0, 1.0) * entered;
    float waver = sin(px.y / size.y * 11.0 + 6.2831853 * cycle(0.9)) * 0.1 * size.x * low * low;
    px.x += waver;
    vec4 texel = sprite(px);
    float left = clamp(1.0 - low * (0.6 + 1.4 * abs(px.x / size.x - 0.5)), 0.0, 1.0);
    float opacity = is_smooth ? left : ceil(3.0 * left - 0.3) / 3.0;
    return vec4(mix(texel.rgb, vec3(0.75, 1.0, 0.95), 0.22 + 0.3 * low) * (1.0 - 0.6 * rf_dot(px)), texel.a * opacity);
}
