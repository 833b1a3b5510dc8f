// Light floods out of the brightest parts, and ebbs from the new picture.

uniform vec3 color; // = vec3(1.0, 0.93, 0.76)

vec4 transition(vec2 uv) {
    vec4 picture = mix(getFromColor(uv), getToColor(uv), smoothstep(0.42, 0.58, progress));
    float flood = pow(max(0.5 - 0.5 * cos(RF_TAU * progress), 1e-6), 2.5), center = 1.0 - rf_outward(vec2(0.5), uv);
    vec3 exposed = picture.rgb * (1.0 + 2.5 * flood * color) + picture.a * color * flood * flood * (0.3 + center);
    return vec4(min(exposed, picture.a * mix(vec3(1.0), color, flood)), picture.a);
}
