// Places each vertex of each instance.

in vec3 in_position;
in vec3 in_normal;
in vec2 in_uv;
in vec4 in_color;
in vec2 in_second_uv;
in vec4 in_tangent;
in vec3 in_other_end;
in vec2 in_ends;
in vec2 in_corner;
in vec4 in_row_x;
in vec4 in_row_y;
in vec4 in_row_z;
in vec4 in_instance_color;

#if SECTIONS && !defined(GL_ES)
out float gl_ClipDistance[MAX_SECTIONS];
#endif

#if INSTANCE_VARYING
uniform int pl_first_instance;
#endif

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

#if DISPLACED
void displace(inout Vertex vertex);
#endif

// One of the mesh's vertices, in the mesh's space, after all that deforms it.
Vertex pl_deformed_vertex(int index, vec3 position, out vec4 tangent) {
    Vertex vertex = Vertex(position, vec3(0.0), vec2(0.0));
#if NORMALS
    vertex.normal = in_normal;
#endif
#if UVS
    vertex.uv = in_uv;
#endif
    tangent = TANGENTS == 1 ? in_tangent : vec4(0.0);
#if POSED
    pl_deform(index, vertex.position, vertex.normal, tangent);
#endif
#if DISPLACED
    displace(vertex);
#endif
    return vertex;
}

vec3 pl_transform_position(vec3 position) {
    return vec4(position, 1.0) * mat3x4(in_row_x, in_row_y, in_row_z);
}

vec3 pl_transform_normal(vec3 normal) {
    return normal * pl_cofactors(mat3x4(in_row_x, in_row_y, in_row_z)) * pl_handedness;
}

vec4 pl_project(vec3 position) {
    return pl_view_projection * vec4(position, 1.0);
}

void main() {
    ivec2 ends = STROKES == 1 ? ivec2(in_ends) : ivec2(gl_VertexID);
    vec4 tangent;
    Vertex vertex = pl_deformed_vertex(ends.x, in_position, tangent);
    vec3 position = pl_transform_position(vertex.position);
#if STROKES
    Vertex other_vertex = pl_deformed_vertex(ends.y, in_other_end, tangent);
    vec3 other = pl_transform_position(other_vertex.position);
    position = pl_clip_to_near_plane(position, other);
#endif
    gl_Position = pl_project(position);
#if STROKES
    gl_Position.xy += pl_stroke_offset(in_corner, gl_Position, pl_project(other));
#elif POINTS
    gl_PointSize = max(pl_line_width, 1.0);
#endif
#if SECTIONS && !defined(GL_ES)
    for (int i = 0; i < MAX_SECTIONS; i++) {
        gl_ClipDistance[i] = dot(pl_sections[i], vec4(position, 1.0));
    }
#endif

    pl_color = in_instance_color;
#if VERTEX_LIT
    // The fragment stage has only the texture and the emissive colour left to apply.
    vec3 normal = pl_safe_normalize(pl_transform_normal(vertex.normal));
    vec3 none = vec3(0.0);
    vec3 ambient = pl_material_color(pl_ambient, pl_color);
    Surface face = Surface(none, none, normal, none, vec2(0.0), pl_color, ambient, none, 0.0, none);
    pl_color.rgb = lambert(face);
#endif
#if VERTEX_SRGB
    pl_color.rgb = pl_linear_to_srgb(pl_color.rgb + pl_emissive);
#endif
#if POSITION_VARYING
    pl_position = position;
#endif
#if NORMAL_VARYING
    pl_normal = pl_transform_normal(vertex.normal);
#endif
#if UV_VARYING
    pl_uv = vertex.uv;
#endif
#if SECOND_UVS
    pl_second_uv = in_second_uv;
#endif
#if TANGENTS
    vec3 along = vec4(tangent.xyz, 0.0) * mat3x4(in_row_x, in_row_y, in_row_z);
    along /= pl_max_component(abs(along));
    pl_tangent = vec4(pl_safe_normalize(along), tangent.w * pl_handedness);
#endif
#if VERTEX_COLORS
    pl_vertex_color = in_color;
#endif
#if CUSTOM
    pl_mesh_position = vertex.position;
#endif
#if INSTANCE_VARYING
    pl_instance = pl_first_instance + gl_InstanceID;
#endif
#if ID_BUFFER
    pl_view_depth = pl_eye.w * gl_Position.w - dot(pl_eye.xyz, position);
#endif
}
