// Weathered stone: speckles, and cracks whose lower lips catch the light.

// How much of a pixel is crack. They slant and zigzag, and break off here and there.
float crack_at(vec2 px) {
    vec2 place = px / figure_unit;
    float rise = place.y + 0.6 * place.x + 2.2 * abs(fract(0.22 * place.x) * 2.0 - 1.0) + 3.0 * rf_noise(0.3 * place);
    float width = max(0.55 * figure_unit, 0.55) * smoothstep(0.15, 0.35, rf_noise(0.22 * place + 9.0));
    // They keep off the face, which is high on an upright figure and at either end of a long one.
    float faceward = size.x > 1.3 * size.y ? abs(px.x / size.x - 0.5) + 0.2 : px.y / size.y;
    width *= 1.0 - smoothstep(0.38, 0.48, faceward);
    float depth = width - abs(mod(rise, 6.0) - 3.0) * figure_unit;
    return is_smooth ? clamp(depth, 0.0, 1.0) : float(depth > 0.0);
}

vec4 look(vec2 px) {
    float grain = is_smooth ? rf_clouds(px / figure_unit) : rf_random(px);
    float light = mix(0.92 + 0.1 * grain, 1.2, crack_at(px + vec2(0.0, max(floor(0.4 * figure_unit), 1.0))));
    // On coarse art every pixel counts, so there is no weathering.
    float fine = smoothstep(1.0, 1.6, figure_unit);
    vec4 texel = sprite(px);
    // Dark art is lifted, all but its outline, or the cracks would not show on it.
    vec3 stone = texel.rgb + 0.22 * fine * (1.0 - texel.g) * smoothstep(0.16, 0.26, texel.g);
    // Smooth art has no lines to keep its features, so it needs more contrast.
    stone = is_smooth ? 1.35 * pow(texel.rgb, vec3(1.8)) + 0.06 : stone;
    return vec4(stone * mix(1.0 - 0.55 * rf_dot(px), mix(light, 0.45, crack_at(px)), fine), texel.a);
}
