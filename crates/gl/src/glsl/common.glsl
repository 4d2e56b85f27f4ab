// What both stages know: the picture's constants and the batch's. Names that start with pl_ are
// the renderer's own.

struct pl_Light {
    // For a directional light, the direction to it and w = 0.
    vec4 position;
    // In w, 1 if it falls off with the square of the distance.
    vec4 color;
    // The way that it shines. In w, the reciprocal of its range.
    vec4 axis;
    // The scale and offset that take the cosine off the axis to 0 at the cone's edge, and 1 inside.
    // In z and w, the range of its shadow maps.
    vec4 cone;
};

struct pl_Shadow {
    mat4 matrix;
    // In x, the side of a texel for each unit of w.
    vec4 texel;
};

layout(std140) uniform pl_Frame {
    mat4 pl_view_projection;
    // Zero and w = 1 for a perspective lens; the direction to the viewer and w = 0 otherwise.
    vec4 pl_eye;
    vec4 pl_ambient_light;
    // The size of a pixel in normalised device coordinates.
    vec2 pl_pixel;
    // Depth is x / distance + y.
    vec2 pl_depth;
    pl_Light pl_lights[MAX_LIGHTS];
#if SHADOWS
    pl_Shadow pl_shadows[MAX_SHADOW_PASSES];
#endif
};

// One array, so that one call sets it. In pl_ambient and pl_specular, w is the share of the base
// colour to add.
uniform vec4 pl_style[6];
#define pl_ambient pl_style[0]
#define pl_specular pl_style[1]
#define pl_emissive pl_style[2].rgb
#define pl_shininess pl_style[2].w
#define pl_uv_rows mat2x3(pl_style[3].xyz, pl_style[4].xyz)
#define pl_cutoff pl_style[3].w
#define pl_line_width pl_style[4].w
#define pl_handedness pl_style[5].x
#define pl_setback pl_style[5].y
#define pl_uv_set pl_style[5].z

#if SECTIONS
uniform vec4 pl_sections[MAX_SECTIONS];
#endif

// Like normalize, but zero gives zero.
vec3 pl_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

float pl_largest(vec3 v) {
    return max(max(v.x, v.y), max(v.z, 1e-30));
}

// The cofactors turn normals as the inverse transpose does, and exist at zero scale too. Their size
// is the square of the scale, so that is taken out first, or its square in turn could overflow.
mat3 pl_cofactors(mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    float shrink = 1.0 / pl_largest(max(abs(x), max(abs(y), abs(z))));
    x *= shrink, y *= shrink, z *= shrink;
    return mat3(cross(y, z), cross(z, x), cross(x, y));
}

// What the vertex stage passes on. Each value costs time, so a variant has only those it uses.
#define MAPPED (METALLIC_ROUGHNESS_MAP || NORMAL_MAP || OCCLUSION_MAP || EMISSIVE_MAP)
#define PASS_POSITION (CUSTOM || BLINN_PHONG || PHYSICAL || SHADOWS || REFACETED || LOCAL_LIGHTS || SECTIONS)
#define PASS_NORMAL (NORMALS && (CUSTOM || LIT) && !EVENLY_LIT)
#define PASS_UV (CUSTOM || TEXTURED || MAPPED)

flat VARYING vec4 pl_color;
#if PASS_POSITION
VARYING vec3 pl_position;
#endif
#if PASS_NORMAL && FACETED
flat VARYING vec3 pl_normal;
#elif PASS_NORMAL
VARYING vec3 pl_normal;
#endif
#if PASS_UV
VARYING vec2 pl_uv;
#endif
#if SECOND_UVS
VARYING vec2 pl_second_uv;
#endif
#if TANGENTS
VARYING vec4 pl_tangent;
#endif
#if VERTEX_COLORS
VARYING vec4 pl_tint;
#endif
#if CUSTOM
VARYING vec3 pl_mesh_position;
#endif
#if SURVEYED
flat VARYING int pl_instance;
VARYING float pl_ahead;
#endif
