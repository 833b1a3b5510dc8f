// A stamp's colors, premultiplied; or with ANCHORS, where it stands.

#include "render/anchors"

uniform sampler2D paints;
uniform vec2 origin;
uniform vec2 shift;  // the layer's offset, in texels
uniform vec2 density;
uniform vec4 tint;

flat in vec4 v_paint;
flat in vec4 v_tint;
flat in vec4 v_place;
flat in vec3 v_cell;
out vec4 color;

void main() {
    vec2 px = floor(mod(gl_FragCoord.xy - v_place.xy, v_place.zw) / v_place.zw * v_paint.zw);
    vec4 texel = texelFetch(paints, ivec2(v_paint.xy + px), 0) * v_tint * tint;
#if ANCHORS
    if (texel.a < 0.02 || v_cell.z == 0.0) {
        discard;
    }
    vec2 way = floor(v_cell.xy + 0.5 + shift / density) - floor((gl_FragCoord.xy + origin + shift) / density);
    color = pack_anchor(Anchor(way, vec2(way.x != 0.0, 1.0), 0.0, texel.a));
#else
    color = vec4(min(texel.rgb, 1.0), 1.0) * texel.a;
#endif
}
