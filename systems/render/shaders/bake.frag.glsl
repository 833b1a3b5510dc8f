// Bakes the cells of one layer over the canvas. The result is premultiplied.

#include "render/cells"

uniform sampler2D paints;
uniform sampler2D shapes;  // see terrain.frag.glsl
uniform vec4 tint;

out vec4 color;

vec4 unpack_color(uint bits) {
    return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;
}

vec4 premultiplied(vec4 straight) {
    return vec4(straight.rgb, 1.0) * straight.a;
}

void main() {
    vec2 px;
    ivec2 place = find_cell(px);
#if TERRAIN
    Shape shape = unpack_shape(texelFetch(shapes, ivec2(gl_FragCoord.xy), 0));
    uvec4 cell = texelFetch(cells, place + shape.source, 0);
    px += floor(shape.slide * density);
    px -= density * step(density, px);
#else
    uvec4 cell = texelFetch(cells, place, 0);
#endif
    vec4 texel = texelFetch(paints, cell.x == EMPTY ? ivec2(0) : ivec2(cell.x & 0xFFFFu, cell.x >> 16) + ivec2(px), 0);
    texel = cell.x == EMPTY ? vec4(0.0) : texel;
#if GLYPHS
    vec4 ink = premultiplied(texel * unpack_color(cell.z));
    color = ink + premultiplied(unpack_color(cell.w)) * (1.0 - ink.a);
#elif TERRAIN
    // Where the layer is clear, a shadow falls on those below it.
    color = premultiplied(vec4(min(texel.rgb * shape.shade, 1.0), texel.a));
    color.a += max(1.0 - shape.shade, 0.0) * (1.0 - texel.a);
    // A rim color is pale. Its square has the terrain's full hue.
    vec3 rim = unpack_color(texelFetch(cells, place + shape.rim, 0).w).rgb, hue = rim * rim;
    vec4 lit = vec4(min(color.rgb * (0.45 + 1.4 * hue) + 0.4 * hue, 1.0), 1.0);
    vec4 dyed = vec4(color.rgb * hue, color.a);
    color = mix(color, shape.blend == PAINT ? vec4(rim, 1.0) : shape.blend == LIGHT ? lit : dyed, shape.lining);
#else
    color = premultiplied(texel);
#endif
    color *= premultiplied(tint);
}
