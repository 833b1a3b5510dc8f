// Outlines and glows, worked out for each pixel from its distance to the sprite's shape. Their radius is only a number.

// A sine to within a thousandth, from two parabolas. A software renderer takes it in a third of the time.
float wave(float turns) {
    float half_turns = 1.0 - 2.0 * fract(turns), arc = 4.0 * half_turns * (1.0 - abs(half_turns));
    return arc * (0.775 + 0.225 * abs(arc));
}

// How much of a pixel lies inside an edge that is this many texels beyond it.
float covered(float inside) {
#if SMOOTH
    return clamp(inside + 0.7, 0.0, 1.0);
#else
    return float(inside > 0.0);
#endif
}

// `field` is a texel of the distance field, and `px` its place from the top left. `edge` is: 1 for an outline, 2 for
// an even halo or 3 for one that ripples; the radius; and the ripples' phase. The result's gray is heat, from 1 against
// the shape to 0 at the tips.
vec4 edge_color(vec4 field, vec2 px, float height, vec4 edge) {
    float away = sqrt(floor(dot(field.rgb, CHANNEL_STEPS * 255.0) + 0.5)), radius = edge.y;
    float outward = max(away - 1.0, 0.0), halo = max(1.0 - outward * edge.w, 0.0);

    // Tongues climb, are tallest at the top, and loop.
    vec2 at = px * min(edge.w, 0.5) / 6.2831853;
    float waves = wave(3.1 * at.y + edge.z + 0.38197 * wave(2.3 * at.x));
    waves += wave(5.6 * at.x + 0.25465 * wave(1.9 * at.y + edge.z));
    float reach = radius * clamp(0.56 + 0.26 * waves, 0.1, 1.0) * (1.0 - 0.7 * px.y / height);
    float heat = max(1.0 - outward / reach, 0.0);

    // Crisp tips, like the flames, over a faint even halo.
    vec2 color = vec2(heat, mix(0.15 * halo, 0.9 + 0.1 * heat, covered(reach - outward)));
    color = edge.x < 2.5 ? vec2(halo, halo * halo) : color;
    // The extra 0.3 rounds wide lines, yet keeps the corners off a one-pixel line as pixel artists do.
    color = edge.x < 1.5 ? vec2(1.0, covered(radius + 0.3 - away)) : color;
    return vec4(color.xxx, color.y * field.a);
}
