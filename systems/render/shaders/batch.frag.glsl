// One formula, texel * factor + add, for sprites, rims, overlays, particles and shards. The output is premultiplied.

uniform sampler2D paints;

in vec4 v_place;
flat in vec4 v_region;
flat in vec4 v_factor;
flat in vec4 v_add;
out vec4 color;

vec4 region_texel(vec2 place) {
    return texelFetch(paints, ivec2(v_region.xy) + ivec2(clamp(place, vec2(0.0), v_region.zw - 1.0)), 0);
}

vec4 sample_region() {
#if SMOOTH
    // As arcade filters: straight alpha, and the quad's edges on the centers of the outer texels.
    vec2 place = max(v_place.xy, 0.0) * (v_region.zw - 1.0) / v_region.zw;
    vec2 share = fract(place);
    vec4 lower = mix(region_texel(place), region_texel(place + vec2(1.0, 0.0)), share.x);
    vec4 upper = mix(region_texel(place + vec2(0.0, 1.0)), region_texel(place + 1.0), share.x);
    return mix(lower, upper, share.y);
#else
    return region_texel(v_place.xy);
#endif
}

void main() {
    vec4 texel = sample_region();
    float alpha = max(v_place.z, v_place.w) < 1.0 ? texel.a * v_factor.a : 0.0;
    color = vec4(texel.rgb * v_factor.rgb + v_add.rgb, v_add.a) * alpha;
}
