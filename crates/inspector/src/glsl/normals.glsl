// The world's X, Y and Z as red, green and blue, squared to look even once they are encoded.
vec4 shade(Surface surface) {
    vec3 color = 0.5 + 0.5 * surface.normal;
    return vec4(color * color, 1.0);
}
