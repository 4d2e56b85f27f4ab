// KHR_materials_iridescence: interference in a thin film, by Belcour and Barla's model. It takes the
// place of the Fresnel term, and is worked out once, for the angle of the eye.

#if IRIDESCENCE
struct pl_Film {
    float strength;
    // What it reflects over each kind of base.
    vec3 on_dielectric;
    vec3 on_metal;
} pl_film;

// The colour that the eye makes of fringes with this difference in path, in nanometres. The Fourier
// transforms of the CIE curves are fitted by a Gaussian each, and a second one for X.
vec3 pl_fringe_color(float path, vec3 shift) {
    const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
    const vec4 middle = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 xyz_to_rgb = mat3(3.2404542, -0.9692660, 0.0556434,
                                 -1.5371385, 1.8760108, -0.2040259,
                                 -0.4985314, 0.0415560, 1.0572252);
    const float tau = 6.2831853;
    float phase = tau * 1e-9 * min(path, 1e6);
    vec4 lobes = height * sqrt(tau * variance) * cos(middle * phase + shift.xyzx) * exp(-phase * phase * variance);
    return xyz_to_rgb * vec3(lobes.x + lobes.w, lobes.yz);
}

vec3 pl_film_reflectance(vec3 base_f0, float thickness, float cos_outside) {
    const float pi = 3.14159265;
    float ior = min(pl_iridescence_ior_factor, 1e3);
    float cos_inside = sqrt(max(1.0 - (1.0 - cos_outside * cos_outside) / (ior * ior), 0.0));
    vec3 amplitude = sqrt(clamp(base_f0, 0.0, 0.9999));
    vec3 base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    vec3 top = pl_fresnel_schlick(vec3(pl_fresnel_f0(ior, 1.0)), 1.0, cos_outside);
    vec3 bottom = pl_fresnel_schlick(pl_fresnel_f0(base_ior, ior), 1.0, cos_inside);

    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
    float path = 2.0 * ior * thickness * cos_inside;
    // A reflection off a thinner medium is half a wave out of step with one off a denser.
    vec3 shift = pi * (1.0 + vec3(lessThan(base_ior, vec3(ior))));
    vec3 fringes = sqrt(round_trip) * pl_fringe_color(path, shift)
        + round_trip * pl_fringe_color(2.0 * path, 2.0 * shift);
    return clamp(top + from_below + 2.0 * (from_below + top - 1.0) * fringes, 0.0, 1.0);
}

void pl_read_iridescence(Surface surface, pl_Brdf brdf) {
    float strength = pl_iridescence_factor;
    float thickness = pl_iridescence_thickness_max_factor;
#if IRIDESCENCE_MAP
    strength *= texture(pl_iridescence_map, pl_iridescence_map_uv).r;
#endif
#if IRIDESCENCE_THICKNESS_MAP
    float share = texture(pl_iridescence_thickness_map, pl_iridescence_thickness_map_uv).g;
    thickness = mix(pl_iridescence_thickness_min_factor, thickness, share);
#endif
    float n_dot_v = pl_n_dot_v(surface.normal, surface.to_eye);
    pl_film = pl_Film(thickness > 0.0 ? strength : 0.0,
                      pl_film_reflectance(brdf.dielectric_f0, thickness, n_dot_v),
                      pl_film_reflectance(surface.color.rgb, thickness, n_dot_v));
}

#define pl_filmed(reflectance, base) mix(reflectance, pl_film.base, pl_film.strength)
#else
#define pl_filmed(reflectance, base) (reflectance)
#endif
