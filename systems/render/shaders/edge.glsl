// Outlines and glows, worked out for each texel from its distance to the sprite's shape. Their radius is only a number.

// `field` is a texel of the distance field, and `px` its place from the top left of a quad of this `height`. `edge` is
// the item's kind, the radius, and the ripples' phase in radians or -1 for an even halo. The result's gray is heat,
// from 1 against the shape to 0 at the tips.
vec4 edge_color(vec4 field, vec2 px, float height, vec3 edge) {
    float away = sqrt(dot(round(field.rg * 255.0), vec2(1.0, 256.0))), radius = edge.y;
    float outward = max(away - 1.0, 0.0), halo = max(1.0 - outward / radius, 0.0);
    if (edge.x == OUTLINE) {
        // The extra 0.3 rounds wide lines, yet keeps the corners off a one-pixel line as pixel artists do.
        return vec4(1.0, 1.0, 1.0, away < radius + 0.3 ? field.a : 0.0);
    }
    if (edge.z < 0.0) {
        return vec4(vec3(halo), halo * halo * field.a);
    }
    // Tongues climb, are tallest at the top, and loop. Their tips are crisp, like the flames', over a faint halo.
    vec2 at = px / max(radius, 2.0);
    float waves = sin(3.1 * at.y + edge.z + 2.4 * sin(2.3 * at.x)) + sin(5.6 * at.x + 1.6 * sin(1.9 * at.y + edge.z));
    float reach = radius * clamp(0.56 + 0.26 * waves, 0.1, 1.0) * (1.0 - 0.7 * px.y / height);
    float heat = max(1.0 - outward / reach, 0.0);
    return vec4(vec3(heat), (outward < reach ? 0.9 + 0.1 * heat : 0.15 * halo) * field.a);
}
