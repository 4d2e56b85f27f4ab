// The multisample (MSAA) resolve: averages each pixel's samples in linear light.

uniform sampler2DMS pl_texture;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        color += texelFetch(pl_texture, ivec2(gl_FragCoord.xy), i);
    }
    color /= float(SAMPLES);
}
