// Places each vertex of each instance.

#if SECTIONS && !defined(GL_ES)
out float gl_ClipDistance[MAX_SECTIONS];
#endif

#if INSTANCE_VARYING
uniform int pl_first_instance;
#endif

void main() {
    Vertex vertex;
    bool is_drawn = true;
#if STROKES
#if CAP_OUTLINE
    pl_Stroke stroke = pl_outline_stroke(pl_pull_primitive(), vertex);
#else
    pl_Stroke stroke = pl_line_stroke(pl_pull_primitive(), vertex);
#endif
    float near_share = pl_near_share(stroke);
    vec3 position = near_share > 0.0 ? mix(stroke.end, stroke.other, near_share) : stroke.end;
    is_drawn = stroke.is_drawn;
#else
#if PULLED
    uvec4 corners = pl_pull_primitive();
    int corner = gl_VertexID % CORNERS;
    vertex = pl_pulled_vertex(corner == 0 ? corners.x : corner == 1 ? corners.y : corners.z);
#else
    vertex = pl_deformed_vertex(gl_VertexID);
#endif
    vec3 position = pl_transform_position(vertex.position);
#endif

    vec4 projected = pl_project(position);
    gl_Position = projected;
#if LIFTED
    gl_Position = pl_lifted(projected, pl_lift);
#endif
#if STROKES
    gl_Position.xy += pl_stroke_offset(gl_Position, pl_project(stroke.other));
#elif POINTS
    gl_PointSize = max(pl_line_width, 1.0);
#endif
#if PULLED
    // With all its corners at one point out of sight, a primitive costs no more.
    if (!is_drawn || pl_is_spare()) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
#if SECTIONS
    float rounding = pl_rounding(vertex.position);
    for (int i = 0; i < MAX_SECTIONS; i++) {
#ifdef GL_ES
        pl_heights[i / 3][i % 3] = pl_height(pl_sections[i], position, rounding);
#else
        gl_ClipDistance[i] = pl_height(pl_sections[i], position, rounding);
#endif
    }
#endif

    pl_color = in_instance_color;
#if INKED
    pl_color.rgb = pl_inked(pl_ink, pl_color.rgb);
#endif
#if DASHED
    pl_distance = mix(stroke.distances.x, stroke.distances.y, near_share);
#endif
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
    vec3 along = vec4(pl_mesh_tangent.xyz, 0.0) * mat3x4(in_row_x, in_row_y, in_row_z);
    along /= pl_max_component(abs(along));
    pl_tangent = vec4(pl_safe_normalize(along), pl_mesh_tangent.w * pl_handedness);
#endif
#if VOLUME
    pl_scale = (length(in_row_x.xyz) + length(in_row_y.xyz) + length(in_row_z.xyz)) / 3.0;
#endif
#if VERTEX_COLORS
    pl_vertex_color = in_color;
#endif
#if COLOR_MAPPED
    pl_map_scalar(in_scalar);
#endif
#if CUSTOM
    pl_mesh_position = vertex.position;
#endif
#if INSTANCE_VARYING
    pl_instance = pl_first_instance + gl_InstanceID;
#endif
#if ID_BUFFER
    pl_view_depth = pl_eye.w * projected.w - dot(pl_eye.xyz, position);
#endif
}
