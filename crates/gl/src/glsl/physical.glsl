// glTF's metallic-roughness shading. The table of factors has defined each pl_<field>_factor.
//
// From the top, the layers are the coat, the sheen, the specular lobe with its film, and the diffuse or
// transmitted light. The macros of an extension that is off leave their first argument as it is.

#if PHYSICAL
// What a light of intensity 1, which is pi lux, adds to a surface: the BRDF times pi n_dot_l.
vec3 pl_direct_light(Surface surface, pl_Brdf brdf, vec3 to_light) {
    float alpha = pl_lamp_alpha(brdf.roughness);
#if ANISOTROPY
    float specular = pl_anisotropic_lobe(surface.to_eye, to_light, alpha);
#else
    float specular = pl_specular_lobe(surface.normal, surface.to_eye, to_light, alpha);
#endif
    float v_dot_h = abs(dot(surface.to_eye, pl_safe_normalize(to_light + surface.to_eye)));
    vec3 fresnel = pl_filmed(pl_fresnel_schlick(brdf.dielectric_f0, brdf.dielectric_f90, v_dot_h), on_dielectric);
    vec3 diffuse = pl_diffuse_color(surface) * clamp(dot(surface.normal, to_light), 0.0, 1.0);
    vec3 dielectric = (1.0 - pl_untinted(fresnel)) * diffuse + fresnel * specular;
    vec3 metal = pl_filmed(pl_fresnel_schlick(surface.color.rgb, 1.0, v_dot_h), on_metal) * specular;

    vec3 light = mix(dielectric, metal, brdf.metallic);
#if TRANSMISSION
    light += pl_transmitted_direct(surface, brdf, to_light);
#endif
    light = pl_sheened(light, pl_sheen_direct(surface, to_light));
    return pl_coated(light, pl_coat_direct(surface, to_light));
}

// The share of even light that the surface reflects where it is not metal.
vec3 pl_dielectric_albedo(Surface surface, pl_Brdf brdf) {
    float n_dot_v = pl_n_dot_v(surface.normal, surface.to_eye);
    return pl_filmed(pl_environment_brdf(brdf.dielectric_f0, brdf.dielectric_f90, brdf.roughness, n_dot_v), on_dielectric);
}

// What the environment adds.
vec3 pl_environment_light(Surface surface, pl_Brdf brdf) {
    float n_dot_v = pl_n_dot_v(surface.normal, surface.to_eye);
    vec3 dielectric = pl_dielectric_albedo(surface, brdf);
    vec3 metal = pl_filmed(pl_environment_brdf(surface.color.rgb, 1.0, brdf.roughness, n_dot_v), on_metal);
    vec3 diffuse = pl_diffuse_color(surface) * (1.0 - brdf.metallic) * (1.0 - pl_untinted(dielectric));
#if ANISOTROPY
    vec3 normal = pl_bent_normal(surface.to_eye, brdf.roughness);
#else
    vec3 normal = surface.normal;
#endif
    vec3 light = diffuse * pl_environment_diffuse(surface.normal)
        + mix(dielectric, metal, brdf.metallic) * pl_environment_reflection(normal, surface.to_eye, brdf.roughness);
    light = pl_sheened(light, pl_sheen_environment(surface));
    return pl_coated(light, pl_coat_environment(surface));
}

// Reads the extensions' factors and maps, and bends the normal.
void pl_read_layers(inout Surface surface, inout pl_Brdf brdf) {
    vec3 mesh_normal = surface.normal;
#if CLEARCOAT
    pl_read_clearcoat(surface);
#endif
#if NORMAL_MAP
    surface.normal = pl_apply_normal_map(mesh_normal, pl_normal_map, pl_normal_map_uv, pl_normal_scale_factor);
#endif
#if IOR
    brdf.dielectric_f0 = vec3(pl_fresnel_f0(min(pl_ior_factor, 1e9), 1.0));
#endif
#if SPECULAR
    pl_apply_specular(brdf);
#endif
#if ANISOTROPY
    pl_read_anisotropy(mesh_normal, surface.normal);
#endif
#if IRIDESCENCE
    pl_read_iridescence(surface, brdf);
#endif
#if SHEEN
    pl_read_sheen(surface);
#endif
#if TRANSMISSION
    pl_transmission = pl_read_transmission();
#endif
#if VOLUME
    pl_read_volume();
#endif
}

vec3 pl_shade_physical(Surface surface) {
    pl_Brdf brdf = pl_Brdf(pl_metallic_factor, pl_roughness_factor, vec3(0.04), 1.0);
    float occlusion = 1.0;
#if METALLIC_ROUGHNESS_MAP
    vec4 texel = texture(pl_metallic_roughness_map, pl_metallic_roughness_map_uv);
    brdf.metallic *= texel.b;
    brdf.roughness *= texel.g;
#endif
#if PACKED_OCCLUSION
    occlusion = mix(1.0, texel.r, pl_occlusion_strength_factor);
#elif OCCLUSION_MAP
    occlusion = texture(pl_occlusion_map, pl_occlusion_map_uv).r;
    occlusion = mix(1.0, occlusion, pl_occlusion_strength_factor);
#endif
    pl_read_layers(surface, brdf);

    vec3 sum = pl_coated(surface.emissive, vec3(0.0)) + occlusion * pl_environment_light(surface, brdf);
    pl_for_each_light(i, surface.position) {
        Light light = light_at(i, surface.position);
        sum += light.color * pl_direct_light(surface, brdf, light.direction);
    }
    sum = min(sum, 1e18);
#if TRANSMISSION
    vec3 share = pl_transmittance(surface, brdf) * (1.0 - pl_untinted(pl_dielectric_albedo(surface, brdf)));
    share = pl_coated(pl_sheened(share, vec3(0.0)), vec3(0.0));
    return pl_over_backdrop(sum, share, pl_seen_through(surface, pl_transmitted_roughness(brdf)));
#else
    return pl_tone_map(sum);
#endif
}
#endif
