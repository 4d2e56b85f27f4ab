// glTF's metallic-roughness shading. The table of factors has defined each pl_<field>_factor.

#if PHYSICAL
// The rows that turn the world into the studio, with the studio's colour in w.
uniform vec4 pl_environment[3];

// A dielectric's diffuse light is dimmed evenly, by the most that any channel reflects, so that a
// tinted reflection does not leave the opposite tint behind.
#if SPECULAR
#define pl_untinted(reflectance) vec3(pl_max_component(reflectance))
#else
#define pl_untinted(reflectance) (reflectance)
#endif

// What a light of intensity 1, which is pi lux, adds to a surface: the BRDF times pi n_dot_l.
vec3 pl_direct_light(Surface surface, pl_Brdf brdf, vec3 to_light) {
    // In a perfect mirror a lamp would have no size.
    float alpha = max(brdf.roughness * brdf.roughness, 2e-3);
    vec3 halfway = pl_safe_normalize(to_light + surface.to_eye);
    float n_dot_l = clamp(dot(surface.normal, to_light), 0.0, 1.0);
    float n_dot_v = min(abs(dot(surface.normal, surface.to_eye)), 1.0);
    float v_dot_h = abs(dot(surface.to_eye, halfway));

    float specular = pl_distribution_ggx(surface.normal, halfway, alpha * alpha)
        * pl_visibility_smith(n_dot_l, n_dot_v, alpha * alpha);
    vec3 fresnel = pl_fresnel_schlick(brdf.dielectric_f0, brdf.dielectric_f90, v_dot_h);
    vec3 dielectric = (1.0 - pl_untinted(fresnel)) * surface.color.rgb + fresnel * specular;
    vec3 metal = specular * pl_fresnel_schlick(surface.color.rgb, 1.0, v_dot_h);
    return mix(dielectric, metal, brdf.metallic) * n_dot_l;
}

// What the studio adds: image-based lighting (IBL), from a formula in place of an image.
vec3 pl_environment_light(Surface surface, pl_Brdf brdf) {
    float n_dot_v = min(abs(dot(surface.normal, surface.to_eye)), 1.0);
    float f90 = mix(brdf.dielectric_f90, 1.0, brdf.metallic);
    vec3 f0 = mix(brdf.dielectric_f0, surface.color.rgb, brdf.metallic);
    vec3 untinted_f0 = mix(pl_untinted(brdf.dielectric_f0), surface.color.rgb, brdf.metallic);
    vec3 specular = pl_environment_brdf(f0, f90, brdf.roughness, n_dot_v);
    vec3 refracted = 1.0 - pl_environment_brdf(untinted_f0, f90, brdf.roughness, n_dot_v);
    vec3 diffuse = surface.color.rgb * (1.0 - brdf.metallic) * refracted;

    // The rougher the surface, the nearer to its normal is the peak of its lobe.
    float alpha = brdf.roughness * brdf.roughness;
    vec3 mirror = reflect(-surface.to_eye, surface.normal);
    vec3 lobe = normalize(mix(mirror, surface.normal, alpha * alpha));
    float blur = min(2.0 * alpha * alpha, pl_diffuse_blur);

    mat3 to_studio = mat3(pl_environment[0].xyz, pl_environment[1].xyz, pl_environment[2].xyz);
    vec3 light = specular * pl_studio_radiance(lobe * to_studio, blur)
        + diffuse * pl_studio_radiance(surface.normal * to_studio, pl_diffuse_blur);
    return light * vec3(pl_environment[0].w, pl_environment[1].w, pl_environment[2].w);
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
#if NORMAL_MAP
    surface.normal =
        pl_apply_normal_map(surface.normal, pl_normal_map, pl_normal_map_uv, pl_normal_scale_factor);
#endif
#if SPECULAR
    pl_apply_specular(brdf);
#endif
    vec3 sum = surface.emissive + occlusion * pl_environment_light(surface, brdf);
    pl_for_each_light(i, surface.position) {
        Light light = light_at(i, surface.position);
        sum += light.color * pl_direct_light(surface, brdf, light.direction);
    }
    return pl_tone_map(min(sum, 1e18));
}
#endif
