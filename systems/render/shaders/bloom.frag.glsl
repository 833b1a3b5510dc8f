// A Gaussian blur along one way. Its alpha is 0, so it only adds light.

uniform sampler2D glowing;
uniform vec4 viewport;
uniform vec2 way;  // from one tap to the next
uniform int taps;  // to each side
uniform float gain;

out vec4 color;

void main() {
    vec2 uv = (gl_FragCoord.xy - viewport.xy) / viewport.zw;
    vec4 sum = vec4(0.0);
    for (int tap = -taps; tap <= taps; tap++) {
        float weight = exp(-3.0 * float(tap * tap) / max(float(taps * taps), 1.0));
        sum += vec4(textureLod(glowing, uv + way * float(tap), 0.0).rgb, 1.0) * weight;
    }
    color = vec4(sum.rgb / sum.a * gain, 0.0);
}
