// Copies the canvas to a target as sRGB, premultiplied after encoding as window systems expect.

uniform sampler2D pl_texture;
in vec2 uv;
out vec4 color;

void main() {
    color = texture(pl_texture, uv);
    color.rgb = pl_encode(color.rgb / max(color.a, 1e-6)) * color.a;
#if TARGET_ENCODES
    color.rgb = pl_decode(color.rgb);
#endif
}
