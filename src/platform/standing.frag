void main() {
    vec4 c = texture2D(Texture, uv) * colour;
    vec4 light = texture2D(Light, extra.xy / LIGHT_SIDE);
    // A negative glow keeps most lamplight off it.
    vec3 shaded = lit(c.rgb, light.r * (1.0 + 0.75 * min(extra.z, 0.0)), light.g);
    shaded = mix(shaded, c.rgb, max(extra.z, 0.0) * Sky.a);
    shaded = mix(unknown(extra.xy), shaded, light.a);
    gl_FragColor = vec4(mix(shaded, vec3(1.0), extra.w), c.a * min(light.b * 1.5, 1.0));
}
