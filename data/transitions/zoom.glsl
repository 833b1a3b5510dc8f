// The view dives into the old picture, and comes out in the new.

uniform vec2 origin; // = vec2(0.5)
uniform float depth; // = 5.0

vec4 transition(vec2 uv) {
    float dived = smoothstep(0.0, 1.0, progress), left = 1.0 - dived;
    float streak = 0.25 * dived * left * rf_random(uv * rf_pixels);
    vec4 near = getFromColor(origin + (uv - origin) * (1.0 - streak) / (1.0 + depth * dived * dived));
    vec4 far = getToColor(origin + (uv - origin) * (1.0 - streak) / (1.0 + depth * left * left));
    return rf_shaded(mix(near, far, smoothstep(0.38, 0.62, progress)), 1.0 + 0.8 * dived * left);
}
