// Colours the pixels that are outside a shape and near it, given how far each is along its row.

uniform highp usampler2D pl_texture;
// The premultiplied colour, and the width in pixels.
uniform vec4 pl_uniforms[2];
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int last = textureSize(pl_texture, 0).y - 1;
    int nearest_squared = (COLUMN_REACH + 1) * (COLUMN_REACH + 1);
    for (int y = -COLUMN_REACH; y <= COLUMN_REACH; y++) {
        int x = int(texelFetch(pl_texture, ivec2(pixel.x, clamp(pixel.y + y, 0, last)), 0).x);
        nearest_squared = min(nearest_squared, x * x + y * y);
    }
    float coverage = min(pl_uniforms[1].x + 1.0 - sqrt(float(nearest_squared)), 1.0);
    if (nearest_squared == 0 || coverage <= 0.0) discard;
    color = pl_uniforms[0] * coverage;
}
