// KHR_materials_anisotropy: a surface that is rougher along one direction than across it.

#if ANISOTROPY
struct pl_Grain {
    float strength;
    // The rougher direction, the one across it, and the normal.
    mat3 frame;
} pl_grain;

void pl_read_anisotropy(vec3 mesh_normal, vec3 normal) {
    float strength = pl_anisotropy_factor;
    vec2 direction = vec2(1.0, 0.0);
#if ANISOTROPY_MAP
    vec3 texel = texture(pl_anisotropy_map, pl_anisotropy_map_uv).rgb;
    direction = texel.rg * 2.0 - 1.0;
    strength *= texel.b;
#endif
    vec2 turn = vec2(cos(pl_anisotropy_rotation_factor), sin(pl_anisotropy_rotation_factor));
    direction = mat2(turn, -turn.y, turn.x) * direction;

#if NORMAL_MAP
    vec2 uv = pl_normal_map_uv;
#elif ANISOTROPY_MAP
    vec2 uv = pl_anisotropy_map_uv;
#else
    vec2 uv = pl_uv;
#endif
    vec3 across = cross(normal, pl_tangent_frame(pl_side * mesh_normal, uv) * vec3(direction, 0.0));
    // With neither tangents nor UVs, any direction will have to do.
    if (dot(across, across) < 1e-12) across = cross(normal, abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0));
    across = pl_safe_normalize(across);
    pl_grain = pl_Grain(strength, mat3(cross(across, normal), across, normal));
}

// As pl_specular_lobe, which it equals at no strength.
float pl_anisotropic_lobe(vec3 to_eye, vec3 to_light, float alpha) {
    vec3 alphas = vec3(mix(alpha, 1.0, pl_grain.strength * pl_grain.strength), alpha, 1.0);
    vec3 eye = to_eye * pl_grain.frame;
    vec3 light = to_light * pl_grain.frame;
    vec3 stretched = pl_safe_normalize(eye + light) / alphas;
    float spread = dot(stretched, stretched);
    float distribution = 1.0 / max(alphas.x * alphas.y * spread * spread, 1e-20);
    float visibility = 1.0 / ((abs(eye.z) + length(eye * alphas)) * (abs(light.z) + length(light * alphas)));
    return distribution * visibility * max(light.z, 0.0);
}

// The environment is blurred evenly, so the normal is bent instead, to draw the reflection out.
vec3 pl_bent_normal(vec3 to_eye, float roughness) {
    vec3 across = pl_grain.frame[1];
    vec3 facing = pl_safe_normalize(to_eye - across * dot(across, to_eye));
    float straight = 1.0 - pl_grain.strength * (1.0 - roughness);
    straight *= straight;
    return pl_safe_normalize(mix(facing, pl_grain.frame[2], straight * straight));
}
#endif
