// A blade cuts across the old picture, and its two halves slide apart.

uniform vec3 color; // = vec3(1.0, 0.85, 0.5)

vec4 transition(vec2 uv) {
    vec2 scale = vec2(ratio, 1.0), along = normalize(vec2(ratio, 0.6)), across = vec2(-along.y, along.x);
    float gap = dot(rf_from(vec2(0.5), uv), across), side = gap < 0.0 ? -1.0 : 1.0;
    float parted = smoothstep(0.25, 1.0, progress), width = parted * parted * 0.5 * dot(abs(across), scale) * 1.02;
    vec2 from = uv - side * (across * width + along * 0.3 * parted) / scale;
    vec4 under = rf_shaded(getToColor(uv), 0.4 + 0.6 * parted);
    vec4 picture = mix(under, getFromColor(from), rf_inside(from) * step(width, abs(gap)));

    float cut = clamp((progress * 6.0 - rf_along(along * scale, uv)) * 3.0, 0.0, 1.0) * (1.0 - parted);
    float edge = abs(abs(gap) - width);
    vec3 gleam = cut * (color * exp(-edge * 45.0) + exp(-edge * 220.0));
    return vec4(min(picture.rgb + gleam * picture.a, picture.a), picture.a);
}
