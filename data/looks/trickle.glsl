// Soaked dark, with bright beads running down.

uniform vec3 color; // = vec3(0.35, 0.7, 1.0)

vec4 look(vec2 px) {
    // Each lane may have one bead, which leaves a thinning trail.
    float lane_px = is_smooth ? 1.3 * figure_unit : max(floor(0.6 * figure_unit), 1.0), lane = px.x / lane_px;
    float random = rf_random(vec2(lane, 0.0)), behind = fract(px.y / figure_unit / 18.0 + cycle(0.7) + 7.0 * random);
    float bead = random > 0.55 ? max(1.0 - 4.0 * behind, 0.0) : 0.0;
    if (is_smooth) {
        float half_width = 0.42 * bead * sqrt(min(behind * 30.0, 1.0));
        bead = 0.9 * clamp((half_width - abs(fract(lane) - 0.5)) * lane_px, 0.0, 1.0);
    }
    // They start below the face.
    bead *= 1.0 - smoothstep(0.45, 0.6, px.y / size.y);
    vec4 texel = sprite(px);
    vec3 soaked = mix(texel.rgb, (0.7 * texel.rgb + 0.5 * dot(texel.rgb, vec3(0.333))) * color, 0.5);
    return vec4(mix(soaked, 0.55 + 0.55 * color, bead), texel.a);
}
