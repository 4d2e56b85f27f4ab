// KHR_materials_specular: the strength and colour of a dielectric's reflection.

#if SPECULAR
void pl_apply_specular(inout pl_Brdf brdf) {
    float strength = pl_specular_factor;
    vec3 color = pl_specular_color_factor;
#if SPECULAR_MAP
    strength *= texture(pl_specular_map, pl_specular_map_uv).a;
#endif
#if SPECULAR_COLOR_MAP
    color *= texture(pl_specular_color_map, pl_specular_color_map_uv).rgb;
#endif
    brdf.dielectric_f0 = min(brdf.dielectric_f0 * color, 1.0) * strength;
    brdf.dielectric_f90 = strength;
}
#endif
