// Vertex pulling: a vertex's attributes come from a texture, laid out as resources/packed.rs says.

#if PULLED
vec3 in_position;
vec3 in_normal;
vec2 in_uv;
vec4 in_color;
vec2 in_second_uv;
vec4 in_tangent;
float in_scalar;

uniform highp usampler2D pl_packed;
uniform ivec4 pl_packing;
#define pl_color_texel pl_packing.x
#define pl_tangent_texel pl_packing.y
#define pl_vertex_stride pl_packing.z
#define pl_first_primitive pl_packing.w

// The first of the instance's triangles, lines or points, and how many it has.
#if MIXED
in ivec2 in_slot;
#endif

// The vertex numbers that each primitive takes up.
#define CORNERS (STROKES == 1 ? 8 : POINTS == 1 ? 1 : 3)

// The texel of the primitive that this vertex is a corner of.
uvec4 pl_pull_primitive() {
    int primitive = gl_VertexID / CORNERS;
#if MIXED
    return pl_fetch(pl_packed, in_slot.x + min(primitive, in_slot.y - 1));
#else
    return pl_fetch(pl_packed, pl_first_primitive + primitive);
#endif
}

// A draw has as many primitives as its largest mesh, so the others have some to spare.
bool pl_is_spare() {
#if MIXED
    return gl_VertexID / CORNERS >= in_slot.y;
#else
    return false;
#endif
}

vec3 pl_from_octahedral(uint bits) {
    vec2 unfolded = vec2(ivec2(bits << 16, bits) >> 16) / 32767.0;
    float z = 1.0 - abs(unfolded.x) - abs(unfolded.y);
    return normalize(vec3(unfolded + min(z, 0.0) * sign(unfolded), z));
}

// Sets the attributes to those of the vertex at a texel.
void pl_pull_attributes(int texel) {
    uvec4 first = pl_fetch(pl_packed, texel);
    in_position = uintBitsToFloat(first.xyz);
#if NORMALS
    in_normal = pl_from_octahedral(first.w);
#endif
#if UVS || SECOND_UVS
    vec4 uvs = pl_fetch_floats(pl_packed, texel + 1);
    in_uv = uvs.xy;
    in_second_uv = uvs.zw;
#endif
#if VERTEX_COLORS
    in_color = pl_fetch_floats(pl_packed, texel + pl_color_texel);
#endif
#if TANGENTS
    in_tangent = pl_fetch_floats(pl_packed, texel + pl_tangent_texel);
#endif
#if COLOR_MAPPED
    in_scalar = pl_fetch_floats(pl_packed, texel + pl_vertex_stride - 1).x;
#endif
}
#else
in vec3 in_position;
in vec3 in_normal;
in vec2 in_uv;
in vec4 in_color;
in vec2 in_second_uv;
in vec4 in_tangent;
in float in_scalar;
#endif
