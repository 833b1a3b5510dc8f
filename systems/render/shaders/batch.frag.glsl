// One formula, texel * factor + add, for sprites, outlines, glows, overlays, particles and shards.

uniform sampler2D paints;
uniform float paint_texel;  // one over its side

INTERPOLATED in vec4 v_place;
flat in vec4 v_region;
flat in vec4 v_factor;
flat in vec4 v_add;
out vec4 color;

#if LISTED
uniform sampler2D host_atlas;
#endif

#if OCCLUDED
#include "render/occlusion"
INTERPOLATED in vec2 v_world;
flat in float v_depth;
#endif

void main() {
#if SMOOTH
    // As arcade filters: the quad's edges lie on the centers of the outer texels.
    vec2 px = clamp(v_place.xy / v_region.zw, 0.0, 1.0) * (v_region.zw - 1.0);
#else
    vec2 px = floor(max(min(v_place.xy, v_region.zw - 1.0), 0.0));
#endif
    vec4 texel = textureLod(paints, (v_region.xy + px + 0.5) * paint_texel, 0.0);
#if LISTED
    texel = v_region.z > 0.0 ? texel : textureLod(host_atlas, v_place.xy, 0.0);
#endif
    float alpha = max(v_place.z, v_place.w) < 1.0 ? texel.a * v_factor.a : 0.0;
#if OCCLUDED
    alpha *= unhidden(v_world, v_depth);
#endif
    color = vec4(texel.rgb * v_factor.rgb + v_add.rgb, v_add.a) * alpha;
#if LISTED
    // arcade leaves the premultiplying to the blender, which works in bytes. A plain sprite must round the same way.
    vec4 bytes = roundEven(texel * v_factor * 255.0);
    color = v_region.z > 0.0 ? color : vec4(roundEven(bytes.rgb * bytes.a / 255.0), bytes.a) / 255.0;
#endif
}
