// What both stages know: the frame's uniforms, the material's, and the varyings. Names that start
// with pl_ are the renderer's own. Each macro in capitals is described in shaders/variant.rs.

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
    // The way that the map looks.
    vec4 axis;
    // The side of a texel for each unit of w.
    float texel;
    // How far rounding may move a caster.
    float rounding;
};

layout(std140) uniform pl_Frame {
    mat4 pl_view_projection;
    // Zero and w = 1 for a perspective lens; the direction to the viewer and w = 0 otherwise.
    vec4 pl_eye;
    vec4 pl_ambient_light;
    // The size of a pixel in normalised device coordinates.
    vec2 pl_pixel;
    // Depth is x / distance + y for a perspective lens, and x * distance + y otherwise.
    vec2 pl_depth;
    // In x, how many of the lights are in view. The rest are black.
    ivec2 pl_lights_in_view;
    // The first blended instance, and how many there are.
    ivec2 pl_blended;
    pl_Light pl_lights[MAX_PLAIN_LIGHTS];
#if SHADOWS
    // How far a filter reaches in texels, and the tangent of half the angle that a light fills.
    float pl_shadow_reach;
    float pl_shadow_spread;
    pl_Shadow pl_shadows[MAX_SHADOW_PASSES];
#endif
};

// One array, so that one call sets it. In pl_ambient and pl_specular, w is the share of the base
// colour to add.
uniform vec4 pl_material[4];
#define pl_ambient pl_material[0]
#define pl_specular pl_material[1]
#define pl_emissive pl_material[2].rgb
#define pl_shininess pl_material[2].w
#define pl_alpha_cutoff pl_material[3].x
#define pl_line_width pl_material[3].y
#define pl_handedness pl_material[3].z
#define pl_slope_bias pl_material[3].w

// In the inks, w is the share of the base colour to add. Widths and the lift are in pixels.
uniform vec4 pl_style[4];
#define pl_ink pl_style[0]
#define pl_cap_ink pl_style[1]
#define pl_dash pl_style[2].x
#define pl_dash_period pl_style[2].y
#define pl_lift pl_style[2].z
#define pl_outline_width pl_style[2].w
// A cap's outline needs its plane, and the cap itself its hatching.
#define pl_capped_plane pl_style[3]
#define pl_hatch_normal pl_style[3].xy
#define pl_hatch_spacing pl_style[3].z
#define pl_hatch_width pl_style[3].w

#if SECTIONS
uniform vec4 pl_sections[MAX_SECTIONS];
#endif

// An ink's colour on a base colour. No shade of what is nearly black would show, so that gets grey.
vec3 pl_inked(vec4 ink, vec3 base) {
    bool is_too_dark = ink.w > 0.0 && all(lessThan(base, vec3(0.02)));
    return is_too_dark ? vec3(0.12) : ink.rgb + ink.w * base;
}

// Zero gives zero, where normalize would give NaN.
vec3 pl_safe_normalize(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// The largest component, or just enough above zero to divide by.
float pl_max_component(vec3 v) {
    return max(max(v.x, v.y), max(v.z, 1e-30));
}

// A normal times a matrix's cofactors, which turn it as the inverse transpose does, and exist at zero
// scale too. They are never formed: each element is a triple product, and those share their crosses.
// Their size is the square of the scale, so that is taken out, or its square in turn could overflow.
vec3 pl_turn_normal(mat3x4 rows, vec3 normal) {
    vec3 x = rows[0].xyz;
    vec3 y = rows[1].xyz;
    vec3 z = rows[2].xyz;
    float shrink = 1.0 / pl_max_component(max(abs(x), max(abs(y), abs(z))));
    vec3 across_x = cross(normal * shrink, x);
    vec3 across_y = cross(normal * shrink, y);
    return vec3(dot(across_y, z), -dot(across_x, z), dot(across_x, y)) * shrink;
}

// Each varying costs time, so a variant has only those that it uses.
#define POSITION_VARYING (CUSTOM || BLINN_PHONG || PHYSICAL || SHADOWS || DERIVED_NORMALS || LOCAL_LIGHTS || LIGHT_GRID || CAP_LINES)
#define NORMAL_VARYING (NORMALS && (CUSTOM || LIT) && !VERTEX_LIT)
#define ORDERED (FRAGMENT_LISTS || PEELS || PEELED || BEHIND_PEELED)
#define INSTANCE_VARYING (ID_BUFFER || ORDERED)
#define UV_VARYING (CUSTOM || ANY_MAP || ANISOTROPY)

flat VARYING vec4 pl_color;
#if POSITION_VARYING
VARYING vec3 pl_position;
#endif
#if NORMAL_VARYING && FLAT_NORMALS
flat VARYING vec3 pl_normal;
#elif NORMAL_VARYING
VARYING vec3 pl_normal;
#endif
#if UV_VARYING
VARYING vec2 pl_uv;
#endif
#if SECOND_UVS
VARYING vec2 pl_second_uv;
#endif
#if TANGENTS
VARYING vec4 pl_tangent;
#endif
#if VERTEX_COLORS
VARYING vec4 pl_vertex_color;
#endif
#if VOLUME
// The length in the world of a unit of the mesh.
flat VARYING float pl_scale;
#endif
#if DASHED
VARYING float pl_distance;
#endif
#if SECTIONS && defined(GL_ES)
// GLES has no clip distances. A pixel's centre may lie beyond a face that ends at the plane.
centroid VARYING vec3 pl_heights[MAX_SECTIONS / 3];
#endif
#if CUSTOM
VARYING vec3 pl_mesh_position;
#endif
#if INSTANCE_VARYING
flat VARYING int pl_instance;
#endif
#if ID_BUFFER
// The distance in front of the camera's plane.
VARYING float pl_view_depth;
#endif
