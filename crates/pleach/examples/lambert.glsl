vec4 shade(Surface surface) {
    vec3 color = surface.emissive + surface.ambient * ambient_light();
    for (int i = 0; i < LIGHT_COUNT; i++) {
        Light light = light_at(i, surface.position);
        color += light.color * surface.color.rgb * max(dot(surface.normal, light.direction), 0.0);
    }
    return vec4(color, surface.color.a);
}
