// Copies the resolved colour to a target as sRGB, premultiplied after encoding as window systems expect.

uniform sampler2D pl_texture;
in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(pl_texture, uv);
    color.rgb = pl_linear_to_srgb(color.rgb / max(color.a, 1e-6)) * color.a;
#if TARGET_ENCODES
    color.rgb = pl_srgb_to_linear(color.rgb);
#endif
}
