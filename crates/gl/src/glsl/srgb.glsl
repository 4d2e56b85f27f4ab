// Between linear light and sRGB.

vec3 pl_encode(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 pl_decode(vec3 srgb) {
    vec3 curve = pow((srgb + 0.055) / 1.055, vec3(2.4));
    return mix(curve, srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}
