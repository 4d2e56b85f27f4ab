// Between linear light and sRGB.

vec3 pl_linear_to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    // A minimax fit to 1.055 x^(1/2.4) - 0.055, good to a hundredth of an 8-bit step. In software,
    // pow would be most of a plain fragment's work.
    vec3 q = sqrt(sqrt(light));
    vec3 curve = (((0.081336 * q - 0.335518) * q + 1.122698) * q + 0.19613) * q - 0.064611;
    return mix(curve, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 pl_srgb_to_linear(vec3 srgb) {
    vec3 curve = pow((srgb + 0.055) / 1.055, vec3(2.4));
    return mix(curve, srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}
