// Takes depths from the host's buffer to ours, or back. Each is linear in the other.

// A copy of the host's, in its own pixels.
uniform sampler2D pl_texture;

uniform vec4 pl_uniforms[2];
#define scale pl_uniforms[0].x
// The host's depth and ours at one distance.
#define host_anchor pl_uniforms[0].y
#define own_anchor pl_uniforms[0].z
#define host_cleared pl_uniforms[0].w
#define origin ivec2(pl_uniforms[1].xy)

#if TO_HOST
uniform sampler2D pl_opaque_depths;
#endif

layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float host = texelFetch(pl_texture, max(TO_HOST == 1 ? pixel : pixel + origin, 0), 0).r;
    float taken = host == host_cleared ? 0.0 : clamp((host - host_anchor) * scale + own_anchor, 0.0, 1.0);
    // The host's own colour is to show here.
    color = vec4(0.0);
#if TO_HOST
    float own = texelFetch(pl_opaque_depths, pixel - origin, 0).r;
    if (own <= taken) discard;
    gl_FragDepth = clamp((own - own_anchor) / scale + host_anchor, 0.0, 1.0);
#else
    if (host == host_cleared) discard;
    gl_FragDepth = taken;
#endif
}
