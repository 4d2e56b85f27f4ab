// Copies the canvas to a target as sRGB, premultiplied after encoding as window systems expect.

uniform sampler2D pl_texture;
in vec2 uv;
out vec4 color;

vec3 encode(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}

vec3 decode(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

void main() {
    color = texture(pl_texture, uv);
    color.rgb = encode(min(color.rgb / max(color.a, 1e-6), 1.0)) * color.a;
#if TARGET_ENCODES
    color.rgb = decode(color.rgb);
#endif
}
