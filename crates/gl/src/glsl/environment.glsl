// Image-based lighting (IBL): the light from all round, which is the studio's or a panorama's.

#if PHYSICAL || PANORAMA
// The rows that turn the world into the environment, with its colour in w.
uniform vec4 pl_environment[3];

// The light from about a direction, as a surface of this roughness gathers it.
vec3 pl_environment_radiance(vec3 direction, float roughness) {
    direction *= mat3(pl_environment[0].xyz, pl_environment[1].xyz, pl_environment[2].xyz);
    vec3 color = vec3(pl_environment[0].w, pl_environment[1].w, pl_environment[2].w);
#if PANORAMA
    return color * pl_panorama_radiance(direction, roughness);
#else
    float alpha = roughness * roughness;
    return color * pl_studio_radiance(direction, min(2.0 * alpha * alpha, pl_diffuse_blur));
#endif
}

// What a white, matt surface gives back. The roughest lobe is a cosine, as the diffuse one is.
vec3 pl_environment_diffuse(vec3 normal) {
    return pl_environment_radiance(normal, 1.0);
}

// What a surface that reflects everything does.
vec3 pl_environment_reflection(vec3 normal, vec3 to_eye, float roughness) {
    // The rougher the surface, the nearer to its normal is the peak of its lobe.
    float alpha = roughness * roughness;
    vec3 peak = normalize(mix(reflect(-to_eye, normal), normal, alpha * alpha));
    return pl_environment_radiance(peak, roughness);
}
#endif
