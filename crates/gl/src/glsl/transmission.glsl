// KHR_materials_transmission: light that passes through a dielectric, in place of its diffuse light.

#if TRANSMISSION || GLASS_CASTER
float pl_read_transmission() {
#if TRANSMISSION_MAP
    return pl_transmission_factor * texture(pl_transmission_map, pl_transmission_map_uv).r;
#else
    return pl_transmission_factor;
#endif
}
#endif

#if GLASS_CASTER
// A shadow map holds no colour, so glass casts a whole shadow or none.
bool pl_lets_light_through() {
    float metallic = pl_metallic_factor;
#if METALLIC_ROUGHNESS_MAP
    metallic *= texture(pl_metallic_roughness_map, pl_metallic_roughness_map_uv).b;
#endif
    return pl_read_transmission() * (1.0 - metallic) * pl_max_component(pl_color.rgb) > 0.5;
}
#endif

#if TRANSMISSION
float pl_transmission = 0.0;

// An index of 1 bends no light, so it blurs none, however rough the surface is.
float pl_transmitted_roughness(pl_Brdf brdf) {
    return brdf.roughness * min(2.0 * pl_ior_factor - 2.0, 1.0);
}

// The share that comes through of the light that the surface does not reflect.
vec3 pl_transmittance(Surface surface, pl_Brdf brdf) {
    return surface.color.rgb * pl_attenuation() * (pl_transmission * (1.0 - brdf.metallic));
}

// What a light behind the surface adds: the specular lobe, mirrored to the other side.
vec3 pl_transmitted_direct(Surface surface, pl_Brdf brdf, vec3 to_light) {
    vec3 mirrored = reflect(to_light, surface.normal);
    float v_dot_h = abs(dot(surface.to_eye, pl_safe_normalize(mirrored + surface.to_eye)));
    vec3 fresnel = pl_filmed(pl_fresnel_schlick(brdf.dielectric_f0, brdf.dielectric_f90, v_dot_h), on_dielectric);
    float alpha = pl_lamp_alpha(pl_transmitted_roughness(brdf));
    return (1.0 - pl_untinted(fresnel)) * pl_transmittance(surface, brdf)
        * pl_specular_lobe(surface.normal, surface.to_eye, mirrored, alpha);
}

#define pl_diffuse_color(surface) (surface.color.rgb * (1.0 - pl_transmission))
#else
#define pl_diffuse_color(surface) surface.color.rgb
#endif
