// One formula for sprites, rims, overlays, particles and shards. The output is premultiplied.

in vec4 v_place;
flat in vec4 v_region;
flat in vec4 v_own;
flat in vec4 v_add;
flat in vec3 v_ramps;
out vec4 color;

vec4 region_texel(vec2 place) {
    return texelFetch(atlas, ivec2(v_region.xy + clamp(floor(place), vec2(0.0), v_region.zw - 1.0)), 0);
}

vec4 sample_region() {
#if SMOOTH
    // As arcade filters: straight alpha, and the quad's edges on the centers of the outer texels.
    vec2 place = v_place.xy * (v_region.zw - 1.0) / v_region.zw;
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
    if (v_ramps.x >= 0.0) {
        texel = through_ramp(texel, int(v_ramps.x));
    }
    vec3 rgb = texel.rgb * v_own.rgb + v_add.rgb;
    if (v_ramps.z > 0.0) {
        rgb += ramp_color(int(v_ramps.y), luma(texel.rgb)).rgb * v_ramps.z;
    }
    float alpha = max(v_place.z, v_place.w) < 1.0 ? texel.a * v_own.a : 0.0;
    color = vec4(rgb, v_add.a) * alpha;
}
