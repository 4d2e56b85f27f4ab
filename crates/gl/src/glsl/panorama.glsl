// Reading a panorama. Its mipmaps are blurred for rising roughnesses, as draw/src/panorama says.

#if PANORAMA
uniform sampler2D pl_panorama;

// The light from a direction, with +Y up.
vec3 pl_panorama_radiance(vec3 direction, float roughness) {
    const float roughest_width = 32.0;
    const float roughness_ratio = 0.6;
    const float pi = 3.14159265;
    // A pixel of a curved mirror sees many directions, and a sun among them would sparkle.
    float footprint = max(length(dFdx(direction)), length(dFdy(direction)));
    roughness = max(roughness, sqrt(0.4 * footprint + 1e-8));

    float last = log2(float(textureSize(pl_panorama, 0).x) / roughest_width);
    float around = atan(direction.z, direction.x + 1e-20) / (2.0 * pi) + 0.5;
    float down = acos(clamp(direction.y, -1.0, 1.0)) / pi;
    return textureLod(pl_panorama, vec2(around, down), last - log2(roughness) / log2(roughness_ratio)).rgb;
}
#endif
