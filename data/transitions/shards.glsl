// The old picture cracks like glass from `origin`, and its pieces tumble away into the distance.

uniform vec2 origin; // = vec2(0.5)
uniform float across; // = 6.0

vec2 heart_of(vec2 cell) {
    return cell + 0.15 + 0.7 * vec2(rf_random(cell), rf_random(cell + 517.0));
}

// The heart of the piece that holds `place`, and how far that is from the piece's edge.
vec3 piece_at(vec2 place) {
    vec3 nearest = vec3(0.0, 0.0, 9.0);
    float second = 9.0;
    for (int neighbor = 0; neighbor < 9; neighbor++) {
        vec2 heart = heart_of(floor(place) + vec2(neighbor % 3 - 1, neighbor / 3 - 1));
        float gap = distance(heart, place);
        second = min(second, max(gap, nearest.z));
        nearest = gap < nearest.z ? vec3(heart, gap) : nearest;
    }
    return vec3(nearest.xy, second - nearest.z);
}

vec4 transition(vec2 uv) {
    vec2 scale = vec2(ratio, 1.0) * max(across, 1.0), heart = piece_at(uv * scale).xy;
    float random = rf_random(heart + 99.0);
    float time = rf_front(0.8 * rf_outward(origin, clamp(heart / scale, 0.0, 1.0)) + 0.2 * random, 2.0);
    float gone = pow(max(time - 0.15, 1e-6) / 0.85, 1.6);

    vec2 sunk = uv * scale - heart + vec2(0.0, 0.4 * gone * gone);
    vec2 home = heart + rf_turn((random - 0.5) * 3.0 * gone) * sunk / max(1.0 - gone, 1e-3);
    vec3 piece = piece_at(home);
    vec4 glass = rf_shaded(getFromColor(home / scale), 1.0 + sin(9.0 * random + 5.0 * gone) * min(3.0 * gone, 0.5));
    float crack = (1.0 - smoothstep(0.01, 0.05, piece.z)) * smoothstep(0.0, 0.08, time);
    glass.rgb = mix(glass.rgb, vec3(0.85, 0.94, 1.0) * glass.a, 0.8 * crack);
    bool is_glass = distance(piece.xy, heart) < 0.01 && time < 1.0;
    return is_glass ? glass : rf_shaded(getToColor(uv), smoothstep(-0.1, 0.8, progress));
}
