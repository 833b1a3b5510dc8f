// One formula, texel * factor + add, for sprites, rims, overlays, particles and shards.

uniform sampler2D paints;

in vec4 v_place;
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

vec4 sample_region() {
#if SMOOTH
    return textureLod(paints, clamp(v_place.xy, v_region.xy, v_region.zw), 0.0);
#else
    return texelFetch(paints, ivec2(v_region.xy) + ivec2(clamp(v_place.xy, vec2(0.0), max(v_region.zw - 1.0, 0.0))), 0);
#endif
}

void main() {
#if POINTS
    vec2 share = mat2(v_to_patch) * (gl_FragCoord.xy - v_middle) + 0.5;
    bool is_inside = floor(share) == vec2(0.0);
    vec4 texel = texelFetch(paints, ivec2(v_region.xy + clamp(share, 0.0, 0.999) * v_region.zw), 0);
#else
    bool is_inside = max(v_place.z, v_place.w) < 1.0;
    vec4 texel = sample_region();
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
