#version 100
precision highp float;

varying vec2 uv;
varying vec4 colour;
varying vec4 extra;
varying vec2 spot;

uniform sampler2D Texture;
uniform sampler2D Light;
uniform sampler2D Noise;
// The colour of the sky's light, and the darkness.
uniform vec4 Sky;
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
    // Lamplight takes some of the colour out, or grass under it would be lurid.
    vec3 by_lamp = mix(c, vec3(grey(c)), 0.36) * vec3(1.22, 1.0, 0.7);
    c = mix(by_sky, by_lamp, lamp * dark);
    vec3 remembered = mix(c, grey(c) * vec3(0.92, 0.96, 1.14), 0.42 - 0.2 * dark) * (0.8 + 0.04 * dark);
    return mix(remembered, c, seen);
}
