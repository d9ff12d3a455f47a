#version 100
precision highp float;

varying vec2 uv;
varying vec4 colour;
varying vec4 extra;
varying vec2 spot;

uniform sampler2D Texture;
uniform sampler2D Light;
uniform sampler2D Haze;
uniform sampler2D Noise;
// The colour of the sky's light, and the darkness.
uniform vec4 Sky;
// The colour of lamplight, and how much of their own colour things keep in it.
uniform vec4 Lamp;
// The start of the noise, and the time.
uniform vec3 Drift;

const float LIGHT_SIDE = 256.0;
const float NOISE_SIDE = 128.0;
const vec3 MIST = vec3(0.153, 0.137, 0.208);

float grey(vec3 c) {
    return dot(c, vec3(0.3, 0.59, 0.11));
}

vec3 lit(vec3 c, float lamp, float seen) {
    float dark = Sky.a;
    vec3 by_sky = mix(c, vec3(grey(c)), 0.3 * dark) * Sky.rgb;
    vec3 by_lamp = mix(vec3(grey(c)), c, Lamp.a) * Lamp.rgb;
    c = mix(by_sky, by_lamp, lamp * dark);
    vec3 remembered = mix(c, grey(c) * vec3(0.92, 0.96, 1.14), 0.42 - 0.2 * dark) * (0.8 + 0.04 * dark);
    return mix(remembered, c, seen);
}

// What is not known, at a point in grids: a muted colour of its country by day, and dark otherwise.
vec3 unknown(vec2 grid) {
    vec4 haze = texture2D(Haze, grid / LIGHT_SIDE);
    vec3 muted = mix(haze.rgb, vec3(0.52, 0.56, 0.6), 0.42) * 0.8 * Sky.rgb;
    return mix(MIST * (1.0 - 0.5 * Sky.a), muted, haze.a * (1.0 - smoothstep(0.35, 1.0, Sky.a)));
}
