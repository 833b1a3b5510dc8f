// A hue that floods the figure from one end, and keeps its shading. The other end keeps more of its own colors.

uniform vec4 color; // = vec4(0.66, 0.94, 0.16, 1.0)
uniform float at_feet; // = 0.9
uniform float at_head; // = 0.3

vec4 look(vec2 px) {
    vec4 texel = sprite(px);
    float light = dot(texel.rgb, vec3(0.299, 0.587, 0.114));
    // From black through the color to white. The darks are lifted and cooled, so that they show the hue too.
    vec3 dark = color.rgb * vec3(0.3, 0.46, 0.55) * smoothstep(0.04, 0.2, light);
    vec3 dyed = mix(mix(dark, color.rgb, smoothstep(0.12, 0.75, light)), vec3(1.0), smoothstep(0.75, 1.25, light));
    float height = smoothstep(0.25, 0.8, (px.y + 0.7 * figure_unit * sin(0.9 * px.x / figure_unit)) / size.y);
    height = is_smooth ? height : floor(3.0 * height + 0.5) / 3.0;
    return vec4(mix(texel.rgb, dyed, mix(at_feet, at_head, height)), texel.a);
}
