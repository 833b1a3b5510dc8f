// Colors one pixel of a hex: from the old or the new picture in a transition, and from a ramp in a menu.

uniform sampler2D rf_old;  // in a menu, the ramp
uniform sampler2D rf_new;
uniform vec2 size;
uniform vec2 pixels;

in vec2 v_home;
in vec2 v_within;
flat in vec4 v_light;
flat in float v_is_new;
out vec4 color;

#if MENU
uniform vec2 origin;
uniform float farthest;
uniform float crests;
uniform float idle_phase;

flat in vec2 v_idle;
#endif

void main() {
    // 0 at the hex's center and 1 on its edge.
    vec2 folded = abs(v_within);
    float edge = max(folded.x, dot(folded, vec2(0.5, 0.8660254))) / 0.8660254;
    float bevel = smoothstep(0.84, 0.9, edge) * v_light.w;
    float bevel_light = dot(v_within, vec2(-0.6, 0.8));

#if MENU
    // The current is the idle wave again, but at each pixel and not at each hex, so it runs across the faces.
    float behind = fract(idle_phase + 0.25 - length(v_home - (origin - 0.5) * size) / farthest * crests + 0.1);
    float current = smoothstep(0.0, 0.1, behind) * pow(1.0 - behind, 4.0);
    current *= smoothstep(0.2, 0.4, length(v_home - (origin - 0.5) * size) / farthest);
    float level = 0.06 + 0.05 * v_idle.y + 0.1 * v_idle.x + current * (0.16 + 0.5 * smoothstep(0.45, 1.0, edge));
    level += bevel * (0.07 + 0.07 * bevel_light) + 1.6 * v_light.y;
    vec4 texel = vec4(textureLod(rf_old, vec2(level, 0.5), 0.0).rgb, 1.0);
    float light = v_light.x * (1.0 - 0.55 * smoothstep(0.93, 0.98, edge) * v_light.w), white = v_light.y * v_light.y;
#else
    // A resting hex shows the very pixel that it covers.
    bool is_resting = v_light.z == 0.0;
    vec2 uv = is_resting ? gl_FragCoord.xy / pixels : v_home / size + 0.5;
    vec4 texel = v_is_new > 0.5 ? textureLod(rf_new, uv, 0.0) : textureLod(rf_old, uv, 0.0);
    float relief = min(6.0 * v_light.z, 1.0);
    float light = is_resting ? 1.0 : v_light.x * (1.0 + 0.45 * bevel * bevel_light * relief);
    float white = v_light.y + (0.12 * bevel + 0.3 * (1.0 - v_light.w)) * relief;
#endif
    color = vec4(min(mix(texel.rgb, vec3(texel.a), white) * light, texel.a), texel.a);
}
