// The lights, and the Lambert and Blinn-Phong formulas. A user's shader may call all that lacks pl_.

struct Surface {
    vec3 position;
    vec3 mesh_position;
    vec3 normal;
    vec3 to_eye;
    vec2 uv;
    vec4 color;
    vec3 ambient;
    vec3 specular;
    float shininess;
    vec3 emissive;
};

struct Light {
    vec3 direction;
    vec3 color;
};

vec3 ambient_light() {
    return pl_ambient_light.rgb;
}

// A light as it arrives at a position, with its attenuation and cone but no shadow.
Light pl_incident_light(pl_Light source, vec3 position) {
#if LOCAL_LIGHTS
    vec3 to_light = source.position.xyz - position * source.position.w;
    float distance_squared = max(dot(to_light, to_light), 1e-20);
    vec3 direction = to_light * inversesqrt(distance_squared);
    float range_used_squared = min(distance_squared * source.axis.w * source.axis.w, 1.0);
    float window = 1.0 - range_used_squared * range_used_squared;
    float cos_off_axis = -dot(direction, source.axis.xyz);
    float cone = clamp(source.cone.x * cos_off_axis + source.cone.y, 0.0, 1.0);
    float falloff = source.color.w > 0.0 ? distance_squared : 1.0;
    return Light(direction, source.color.rgb * (cone * cone * window / falloff));
#else
    return Light(source.position.xyz, source.color.rgb);
#endif
}

// Light i as it arrives at a position.
Light light_at(int i, vec3 position) {
    pl_Light source = pl_light(i);
    Light light = pl_incident_light(source, position);
#if SHADOWS && SHADING_STAGE
    ivec2 maps = ivec2(source.cone.zw);
    if (maps.x < maps.y && light.color != vec3(0.0)) light.color *= pl_shadow_visibility(maps, position);
#endif
    return light;
}

// A material's ambient or specular colour, with its share of the base colour added.
vec3 pl_material_color(vec4 own, vec4 base) {
    return own.rgb + own.w * base.rgb;
}

vec3 pl_shade_blinn_phong(Surface surface, bool has_highlights) {
#if PANORAMA && SHADING_STAGE
    vec3 sum = surface.emissive + surface.ambient * pl_environment_diffuse(surface.normal);
#else
    vec3 sum = surface.emissive + surface.ambient * ambient_light();
#endif
    pl_for_each_light(i, surface.position) {
        Light light = light_at(i, surface.position);
        float n_dot_l = dot(surface.normal, light.direction);
        vec3 reflectance = surface.color.rgb * max(n_dot_l, 0.0);
        if (has_highlights && n_dot_l > 0.0) {
            float n_dot_h = dot(surface.normal, pl_safe_normalize(light.direction + surface.to_eye));
            reflectance += surface.specular * pow(max(n_dot_h, 1e-20), surface.shininess);
        }
        sum += light.color * reflectance;
    }
    return sum;
}

vec3 lambert(Surface surface) {
    return pl_shade_blinn_phong(surface, false);
}

vec3 blinn_phong(Surface surface) {
    return pl_shade_blinn_phong(surface, true);
}
