// Morph targets and linear blend skinning. The data is in textures, which hold any number of joints
// and targets.

#if POSED
// For each instance its joints' start and count and its morphs' start and end, then those.
uniform highp usampler2D pl_poses;
// Arrays of one value for each vertex: its influences, then each channel of each morph target.
uniform highp usampler2D pl_deformations;
uniform ivec4 pl_pose;
#define pl_first_pose pl_pose.x
#define pl_vertex_count pl_pose.y
// 1 if the targets move positions, 2 with normals, and 3 with tangents.
#define pl_channel_count pl_pose.z
#define pl_target_count pl_pose.w

vec3 pl_morph_delta(int target, int channel, int vertex) {
    int array = 1 + target * pl_channel_count + channel;
    return pl_fetch_floats(pl_deformations, array * pl_vertex_count + vertex).xyz;
}

// The rows of the weighted sum of the matrices of a vertex's joints.
mat3x4 pl_skin_matrix(int vertex, int first_joint, int joint_count) {
    // Each influence has its joint in the high half, and its weight in the low.
    uvec4 influences = pl_fetch(pl_deformations, vertex);
    ivec4 joints = first_joint + 3 * min(ivec4(influences >> 16), joint_count - 1);
    vec4 weights = vec4(influences & 0xffffu);
    weights /= dot(weights, vec4(1.0));
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < INFLUENCES; i++) {
        rows += weights[i] * mat3x4(pl_fetch_floats(pl_poses, joints[i]),
                                    pl_fetch_floats(pl_poses, joints[i] + 1),
                                    pl_fetch_floats(pl_poses, joints[i] + 2));
    }
    return rows;
}

void pl_deform(int vertex, inout vec3 position, inout vec3 normal, inout vec4 tangent) {
    ivec4 pose = ivec4(pl_fetch(pl_poses, pl_first_pose + gl_InstanceID));
#if MORPHED
    for (int i = pose.z; i < pose.w; i++) {
        uvec4 morph = pl_fetch(pl_poses, i);
        if (morph.x >= uint(pl_target_count)) continue;
        int target = int(morph.x);
        float weight = uintBitsToFloat(morph.y);
        position += weight * pl_morph_delta(target, 0, vertex);
        if (pl_channel_count > 1) normal += weight * pl_morph_delta(target, 1, vertex);
        if (pl_channel_count > 2) tangent.xyz += weight * pl_morph_delta(target, 2, vertex);
    }
#endif
    if (pose.y == 0) return;

    mat3x4 rows = pl_skin_matrix(vertex, pose.x, pose.y);
    // This is the determinant, scaled.
    float handedness = pl_turn_normal(rows, rows[0].xyz).x < 0.0 ? -1.0 : 1.0;
    position = vec4(position, 1.0) * rows;
    normal = pl_safe_normalize(pl_turn_normal(rows, normal) * handedness);
    tangent = vec4(vec4(tangent.xyz, 0.0) * rows, tangent.w * handedness);
}
#endif
