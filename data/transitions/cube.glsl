// The pictures are two faces of a box that turns to the left.

const float EYE = 3.0;  // in front of the face, in its half-widths

// Where the ray through `uv` meets the face that is turned by `angle`, and whether that face looks our way.
vec3 on_face(vec2 uv, float angle, float retreat) {
    vec2 normal = vec2(sin(angle), cos(angle)), eye = vec2(0.0, 1.0 + EYE + retreat);
    vec2 ray = vec2(2.0 * uv.x - 1.0, -EYE);
    float reach = (1.0 - dot(eye, normal)) / min(dot(ray, normal), -1e-4);
    vec2 from = vec2(0.5 * dot(eye + ray * reach, vec2(normal.y, -normal.x)), (uv.y - 0.5) * reach) + 0.5;
    return vec3(from, rf_inside(from) * float(dot(eye, normal) > 1.0));
}

vec4 transition(vec2 uv) {
    float turned = smoothstep(0.0, 1.0, progress), angle = 0.25 * RF_TAU * turned, retreat = 1.1 * sin(2.0 * angle);
    vec3 old = on_face(uv, -angle, retreat), new = on_face(uv, 0.25 * RF_TAU - angle, retreat);
    vec4 backdrop = rf_shaded(mix(getFromColor(uv), getToColor(uv), turned), 0.08);
    vec4 color = mix(backdrop, rf_shaded(getToColor(new.xy), 0.45 + 0.55 * sin(angle)), new.z);
    return mix(color, rf_shaded(getFromColor(old.xy), 0.45 + 0.55 * cos(angle)), old.z);
}
