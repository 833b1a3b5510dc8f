// A plain sprite of a host's list. The sums are arcade's own, step for step, so that the pixels are too.

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;
uniform sampler2D host_atlas;
uniform sampler2D host_uvs;  // two texels for each texture: its upper corners, and then its lower, left first
uniform float host_inset;    // in texels
uniform vec2 shake;

void place_host_sprite(HostSprite sprite, bool is_right, bool is_lower) {
    vec2 side = vec2(is_right ? 1.0 : -1.0, is_lower ? -1.0 : 1.0);
    float angle = radians(sprite.pose.w);
    vec2 corner = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * (side * (sprite.size / 2.0));

    int texel = 2 * int(sprite.slot) + int(is_lower), width = textureSize(host_uvs, 0).x;
    vec4 uvs = texelFetch(host_uvs, ivec2(texel % width, texel / width), 0);
    vec2 inset = vec2(-side.x, side.y) * host_inset / vec2(textureSize(host_atlas, 0));
    v_place = vec4((is_right ? uvs.zw : uvs.xy) + inset, 0.0, 0.0);
    v_region = vec4(0.0);
    v_factor = sprite.color * batch_color;
    v_add = vec4(0.0, 0.0, 0.0, 1.0);
    gl_Position = (window.projection * window.view) * vec4(corner + sprite.pose.xy + shake, sprite.pose.z, 1.0);
}
