// The lights, and the formulas that answer them. A user's shader may call all of this.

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

Light pl_unhindered(pl_Light source, vec3 position) {
#if LOCAL_LIGHTS
    vec3 to_light = source.position.xyz - position * source.position.w;
    float squared = max(dot(to_light, to_light), 1e-20);
    vec3 direction = to_light * inversesqrt(squared);
    float reach = min(squared * source.axis.w * source.axis.w, 1.0);
    float off_axis = -dot(direction, source.axis.xyz);
    float cone = smoothstep(0.0, 1.0, source.cone.x * off_axis + source.cone.y);
    float spread = source.color.w > 0.0 ? squared : 1.0;
    return Light(direction, source.color.rgb * (cone * (1.0 - reach * reach) / spread));
#else
    return Light(source.position.xyz, source.color.rgb);
#endif
}

// Light i as it arrives at a position.
Light light_at(int i, vec3 position) {
    Light light = pl_unhindered(pl_lights[i], position);
#if SHADOWS
    ivec2 maps = ivec2(pl_lights[i].cone.zw);
    if (maps.x < maps.y) light.color *= pl_unshadowed(maps, position, pl_lights[i].axis.xyz);
#endif
    return light;
}

// A material's colour, with its share of the base colour added.
vec3 pl_follow(vec4 own, vec4 base) {
    return own.rgb + own.w * base.rgb;
}

vec3 pl_reflected(Surface surface, bool highlights) {
    vec3 sum = surface.emissive + surface.ambient * ambient_light();
    for (int i = 0; i < LIGHT_COUNT; i++) {
        Light light = light_at(i, surface.position);
        float facing = dot(surface.normal, light.direction);
        vec3 answer = surface.color.rgb * max(facing, 0.0);
        if (highlights && facing > 0.0) {
            float alignment = dot(surface.normal, pl_unit(light.direction + surface.to_eye));
            answer += surface.specular * pow(max(alignment, 1e-20), surface.shininess);
        }
        sum += light.color * answer;
    }
    return sum;
}

vec3 lambert(Surface surface) {
    return pl_reflected(surface, false);
}

vec3 blinn_phong(Surface surface) {
    return pl_reflected(surface, true);
}
