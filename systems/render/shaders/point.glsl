// A shard as one point: the square around its patch, from which the fragment shader cuts the patch itself.

uniform vec4 viewport;  // in pixels: its middle, and half its size

flat out vec2 v_middle;    // in pixels
flat out vec4 v_to_patch;  // a mat2, from pixels to shares of the patch

void place_point(Patch it, Region region, vec2 center) {
    vec2 middle = (to_clip * vec3(center + it.center, 1.0)).xy;
    mat2 sides_px = upright(viewport.zw) * mat2(to_clip) * it.sides;
    vec2 box = abs(sides_px[0]) + abs(sides_px[1]);
    bool is_culled = it.color.a <= 0.0 || determinant(sides_px) == 0.0;
    gl_Position = vec4(is_culled ? vec2(2.0) : middle, 0.0, 1.0);
    // A little more, so that snapping the square's edges loses no pixel.
    gl_PointSize = max(box.x, box.y) + 0.02;
    v_middle = viewport.xy + middle * viewport.zw;
    v_to_patch = vec4(inverse(is_culled ? mat2(1.0) : sides_px));
    v_region = vec4(frame_corner(it, region) + it.part.xy, it.part.zw);
}
