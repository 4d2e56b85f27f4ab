// KHR_materials_volume and KHR_materials_dispersion: light is bent and absorbed below the surface.

#if VOLUME
// In the world's units.
float pl_thickness = 0.0;

void pl_read_volume() {
    pl_thickness = pl_thickness_factor * (pl_capped_scale > 0.0 ? pl_capped_scale : pl_scale);
#if THICKNESS_MAP
    pl_thickness *= texture(pl_thickness_map, pl_thickness_map_uv).g;
#endif
}

// The share of light that comes through, by Beer's law.
vec3 pl_attenuation() {
    float distances = min(pl_thickness / pl_attenuation_distance_factor, 1e6);
    return pow(max(pl_attenuation_color_factor, 1e-30), vec3(distances));
}

vec4 pl_refracted(Surface surface, float ior, float blur) {
    vec3 inside = refract(-surface.to_eye, surface.normal, 1.0 / ior);
    return pl_backdrop_at(surface.position + inside * pl_thickness, blur);
}

// What is behind the point where the eye's ray leaves.
vec4 pl_seen_through(Surface surface, float blur) {
    vec4 seen = pl_refracted(surface, pl_ior_factor, blur);
#if DISPERSION
    float half_spread = (pl_ior_factor - 1.0) * pl_dispersion_factor / 40.0;
    seen.r = pl_refracted(surface, max(pl_ior_factor - half_spread, 1.0), blur).r;
    seen.b = pl_refracted(surface, pl_ior_factor + half_spread, blur).b;
#endif
    return seen;
}
#else
#define pl_attenuation() vec3(1.0)
#define pl_seen_through(surface, blur) pl_backdrop_at(surface.position, blur)
#endif
