// One formula, texel * factor + add, for sprites, rims, overlays, particles and shards.

uniform sampler2D paints;
uniform float paint_texel;  // one over its side

INTERPOLATED in vec4 v_place;
flat in vec4 v_region;
flat in vec4 v_factor;
flat in vec4 v_add;
layout(location = 0, index = 0) out vec4 color;

#if POINTS
flat in vec2 v_middle;
flat in vec4 v_to_patch;
#endif

#if LISTED
uniform sampler2D host_atlas;

layout(location = 0, index = 1) out vec4 covering;
#endif

// `place` is in texels into the region. On llvmpipe this is a little faster than texelFetch, and as exact.
vec4 paint_at(vec2 place) {
    vec2 texel = v_region.xy + floor(max(min(place, v_region.zw - 1.0), 0.0));
    return textureLod(paints, (texel + 0.5) * paint_texel, 0.0);
}

void main() {
#if POINTS
    vec2 share = mat2(v_to_patch) * (gl_FragCoord.xy - v_middle) + 0.5;
    bool is_inside = floor(share) == vec2(0.0);
#else
    bool is_inside = max(v_place.z, v_place.w) < 1.0;
#endif
#if POINTS
    vec4 texel = paint_at(share * v_region.zw);
#elif SMOOTH
    vec4 texel = textureLod(paints, clamp(v_place.xy, v_region.xy, v_region.zw), 0.0);
#else
    vec4 texel = paint_at(v_place.xy);
#endif
#if LISTED
    texel = v_region.z > 0.0 ? texel : textureLod(host_atlas, v_place.xy, 0.0);
#endif
    float alpha = is_inside ? texel.a * v_factor.a : 0.0;
    vec3 rgb = texel.rgb * v_factor.rgb + v_add.rgb;
#if LISTED
    color = vec4(rgb, alpha);
    covering = vec4(alpha * v_add.a);
#else
    color = vec4(rgb, v_add.a) * alpha;
#endif
}
