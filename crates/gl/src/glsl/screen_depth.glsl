// The camera's space, as found from a copy of the depth buffer.

uniform sampler2D pl_opaque_depths;

uniform vec4 pl_uniforms[2];
// As in pl_Frame.
#define pl_depth pl_uniforms[0].xy
#define pl_has_perspective (pl_uniforms[0].z > 0.0)
// The side of a pixel in the world: for a perspective lens, at a distance of 1.
#define pl_pixel_side pl_uniforms[0].w
#define pl_strength pl_uniforms[1].x
// How far the effect reaches, in pixels.
#define pl_radius pl_uniforms[1].y

layout(location = 0) out vec4 color;

// What the background's distance is taken to be.
const float pl_nothing = 1e30;

ivec2 pl_within_picture(ivec2 pixel) {
    return clamp(pixel, ivec2(0), textureSize(pl_opaque_depths, 0) - 1);
}

float pl_depth_at(ivec2 pixel) {
    return texelFetch(pl_opaque_depths, pl_within_picture(pixel), 0).r;
}

// How far in front of the camera's plane the surface at a pixel is.
float pl_distance_at(ivec2 pixel) {
    float depth = pl_depth_at(pixel);
    float scaled = depth - pl_depth.y;
    return depth <= 0.0 ? pl_nothing : pl_has_perspective ? pl_depth.x / scaled : scaled / pl_depth.x;
}

float pl_pixel_side_at(float away) {
    return pl_has_perspective ? pl_pixel_side * away : pl_pixel_side;
}
