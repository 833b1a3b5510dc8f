uniform float reach; // = 2.0

vec4 look(vec2 px) {
    return sprite(px + vec2(reach * sin(px.y * 0.7 + 6.2832 * cycle(1.5)), 0.0));
}
