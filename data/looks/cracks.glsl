// Weathered stone: speckles, and cracks whose lower lips catch the light.

// How much of a pixel is crack. They slant and zigzag, and break off here and there.
float crack_at(vec2 px) {
    vec2 place = px / figure_unit;
    float rise = place.y + 0.6 * place.x + 2.2 * abs(fract(0.22 * place.x) * 2.0 - 1.0) + 3.0 * rf_noise(0.3 * place);
    float width = max(0.4 * figure_unit, 0.55) * smoothstep(0.25, 0.45, rf_noise(0.22 * place + 9.0));
    float depth = width - abs(mod(rise, 8.0) - 4.0) * figure_unit;
    return is_smooth ? clamp(depth, 0.0, 1.0) : float(depth > 0.0);
}

vec4 look(vec2 px) {
    float grain = is_smooth ? rf_clouds(px / figure_unit) : rf_random(px);
    float light = mix(0.88 + 0.16 * grain, 1.2, crack_at(px + vec2(0.0, max(floor(0.4 * figure_unit), 1.0))));
    return sprite(px) * vec4(vec3(mix(light, 0.5, crack_at(px))), 1.0);
}
