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

#if SURVEYED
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
Vertex pl_vertex(int index, vec3 position, out vec4 tangent) {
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

vec3 pl_place(vec3 position) {
    return vec4(position, 1.0) * mat3x4(in_row_x, in_row_y, in_row_z);
}

vec3 pl_turn(vec3 normal) {
    return normal * pl_cofactors(mat3x4(in_row_x, in_row_y, in_row_z)) * pl_handedness;
}

vec4 pl_project(vec3 position) {
    return pl_view_projection * vec4(position, 1.0);
}

// Brings a stroke's end up to the near plane, since behind the camera its width turns inside out.
vec3 pl_trim(vec3 end, vec3 other) {
    vec4 from = pl_project(end), to = pl_project(other);
    float short_by = from.z - from.w, beyond_by = to.w - to.z;
    // The margin keeps rounding from leaving it behind the camera after all.
    float share = short_by / (short_by + beyond_by) + 2e-7;
    return short_by > 0.0 && beyond_by > 0.0 ? mix(end, other, share) : end;
}

// How far a stroke's corner lies from its end, in clip space.
vec2 pl_spread(vec4 end, vec4 other) {
    vec2 outward = (end.xy * other.w - other.xy * end.w) / pl_pixel;
    outward = pl_unit(vec3(outward / pl_largest(vec3(abs(outward), 0.0)), 0.0)).xy;
    vec2 corner = in_corner.x * vec2(-outward.y, outward.x) + in_corner.y * outward;
    return corner * pl_pixel * (0.5 * pl_line_width * end.w);
}

void main() {
    ivec2 ends = STROKES == 1 ? ivec2(in_ends) : ivec2(gl_VertexID);
    vec4 tangent;
    Vertex vertex = pl_vertex(ends.x, in_position, tangent);
    vec3 position = pl_place(vertex.position);
#if STROKES
    vec3 other = pl_place(pl_vertex(ends.y, in_other_end, tangent).position);
    position = pl_trim(position, other);
#endif
    gl_Position = pl_project(position);
#if STROKES
    gl_Position.xy += pl_spread(gl_Position, pl_project(other));
#elif POINTS
    gl_PointSize = max(pl_line_width, 1.0);
#endif
#if SECTIONS && !defined(GL_ES)
    for (int i = 0; i < MAX_SECTIONS; i++) {
        gl_ClipDistance[i] = dot(pl_sections[i], vec4(position, 1.0));
    }
#endif

    pl_color = in_instance_color;
#if EVENLY_LIT
    // The fragment stage has only the texture and the emissive colour left to apply.
    vec3 normal = pl_unit(pl_turn(vertex.normal)), none = vec3(0.0);
    vec3 ambient = pl_follow(pl_ambient, pl_color);
    Surface face = Surface(none, none, normal, none, vec2(0.0), pl_color, ambient, none, 0.0, none);
    pl_color.rgb = lambert(face);
#endif
#if ENCODED_EARLY
    pl_color.rgb = pl_encode(pl_color.rgb + pl_emissive);
#endif
#if PASS_POSITION
    pl_position = position;
#endif
#if PASS_NORMAL
    pl_normal = pl_turn(vertex.normal);
#endif
#if PASS_UV
    pl_uv = vertex.uv;
#endif
#if SECOND_UVS
    pl_second_uv = in_second_uv;
#endif
#if TANGENTS
    vec3 along = vec4(tangent.xyz, 0.0) * mat3x4(in_row_x, in_row_y, in_row_z);
    pl_tangent = vec4(pl_unit(along / pl_largest(abs(along))), tangent.w * pl_handedness);
#endif
#if VERTEX_COLORS
    pl_tint = in_color;
#endif
#if CUSTOM
    pl_mesh_position = vertex.position;
#endif
#if SURVEYED
    pl_instance = pl_first_instance + gl_InstanceID;
    pl_ahead = pl_eye.w * gl_Position.w - dot(pl_eye.xyz, position);
#endif
}
