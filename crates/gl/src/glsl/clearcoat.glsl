// KHR_materials_clearcoat: a second specular lobe, over all the rest.

#if CLEARCOAT
struct pl_Coat {
    vec3 normal;
    float roughness;
    // The share of the light that it reflects, which the layers below lose.
    float weight;
} pl_coat;

// The surface's normal is still the mesh's own.
void pl_read_clearcoat(Surface surface) {
    pl_coat = pl_Coat(surface.normal, pl_clearcoat_roughness_factor, pl_clearcoat_factor);
#if CLEARCOAT_MAP
    pl_coat.weight *= texture(pl_clearcoat_map, pl_clearcoat_map_uv).r;
#endif
#if CLEARCOAT_ROUGHNESS_MAP
    pl_coat.roughness *= texture(pl_clearcoat_roughness_map, pl_clearcoat_roughness_map_uv).g;
#endif
#if CLEARCOAT_NORMAL_MAP
    pl_coat.normal = pl_apply_normal_map(surface.normal, pl_clearcoat_normal_map,
                                         pl_clearcoat_normal_map_uv, pl_clearcoat_normal_scale_factor);
#endif
    pl_coat.weight *= pl_fresnel_schlick(vec3(0.04), 1.0, pl_n_dot_v(pl_coat.normal, surface.to_eye)).x;
}

// What is seen of some light from below the coat, with what the coat's own lobe reflects.
vec3 pl_coated(vec3 below, vec3 reflected) {
    return mix(below, reflected, pl_coat.weight);
}

vec3 pl_coat_direct(Surface surface, vec3 to_light) {
    return vec3(pl_specular_lobe(pl_coat.normal, surface.to_eye, to_light, pl_lamp_alpha(pl_coat.roughness)));
}

vec3 pl_coat_environment(Surface surface) {
    return pl_environment_reflection(pl_coat.normal, surface.to_eye, pl_coat.roughness);
}
#else
#define pl_coated(below, reflected) (below)
#endif
