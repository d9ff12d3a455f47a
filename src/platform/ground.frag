void main() {
    vec2 pixel = floor(spot) + 0.5;
    vec4 noise = texture2D(Noise, fract((pixel + Drift.xy) / NOISE_SIDE));
    vec3 c = texture2D(Texture, uv).rgb;

    if (dot(extra, vec4(1.0)) < 3.5) {
        vec2 at = fract(pixel / 16.0 + 0.5);
        at = mix(at, smoothstep(0.0, 1.0, at), 0.3);
        float cover = mix(mix(extra.x, extra.y, at.x), mix(extra.z, extra.w, at.x), at.y) - 0.47;
        bool frayed = colour.a < 0.25;
        cover += (noise.r - 0.5) * (frayed ? 0.5 : 0.24) + (noise.g - 0.5) * (frayed ? 0.22 : 0.04);
        if (cover < 0.0) discard;
        float lap = colour.a > 0.75 ? 0.1 + 0.05 * sin(Drift.z * 1.7 + noise.b * 12.0) : 0.075;
        if (!frayed && cover < lap) c = colour.rgb;
    }

    float broad = texture2D(Noise, fract((pixel + Drift.xy) / (NOISE_SIDE * 8.0))).b;
    c *= 0.965 + 0.035 * floor(broad * 2.6 + noise.g * 0.4);
    vec4 light = texture2D(Light, pixel / 16.0 / LIGHT_SIDE);
    float known = smoothstep(0.08, 0.9, light.b + (noise.r - 0.5) * light.b * (1.0 - light.b));
    vec3 mist = unknown(pixel / 16.0) * (0.92 + 0.05 * floor(broad * 3.0 + noise.g * 0.6));
    gl_FragColor = vec4(mix(mist, lit(c, light.r, light.g), known), 1.0);
}
