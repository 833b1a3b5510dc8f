// Slanting facets of ice, and a gleam that crosses them now and then.

uniform float strength; // = 1.0

// How much of a pixel lies in a band of this half width, both in pixels of a 16 pixel figure.
float band(float off, float half_width) {
    float depth = (half_width - abs(off)) * figure_unit;
    return is_smooth ? clamp(0.7 * depth + 0.5, 0.0, 1.0) : float(depth > 0.0);
}

vec4 look(vec2 px) {
    vec2 place = px / figure_unit;
    float slant = place.x - place.y + 32.0, across = mod(slant, 7.0);
    float facet = max(0.55 * band(across - 1.0, max(0.3, 0.5 / figure_unit)), 0.18 * band(across - 2.0, 1.2));
    float gleam = band(slant - 110.0 * cycle(0.5), 2.0);
    vec4 texel = sprite(px);
    // Pale art would be lost in white, so fine art has deep facets too, and a deep edge away from the light.
    float fine = smoothstep(1.0, 2.0, figure_unit), edge = 1.0 - sprite(px + vec2(0.6, -0.6) * figure_unit).a;
    float deep = rf_random(vec2((slant - 0.7) / 7.0, (place.x + 0.45 * place.y) / 5.0));
    vec3 ice = is_smooth ? pow(texel.rgb, 1.0 + strength * vec3(1.6, 1.2, 0.5)) : texel.rgb;
    ice *= mix(vec3(1.0), vec3(0.45, 0.68, 0.92), strength * fine * max(0.55 * deep, edge));
    // The outline stays dark, or the shape would be lost on a light floor.
    float body = smoothstep(0.2, 0.4, texel.g);
    return vec4(mix(ice, vec3(0.95, 0.99, 1.0), strength * max(facet * body, 0.85 * gleam)), texel.a);
}
