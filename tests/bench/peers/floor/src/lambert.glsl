// Both stages. The program defines VERTEX, PER_FRAGMENT and TEXTURED as 0 or 1.

uniform vec4 light; // The direction to it, and the ambient term.

float lambert(vec3 normal) {
    return light.w + max(dot(normal, light.xyz), 0.0);
}

#if VERTEX
#define VARYING out
#else
#define VARYING in
#endif

#if PER_FRAGMENT
flat VARYING vec3 tint;
VARYING vec3 world_normal;
#else
VARYING vec3 tint;
#endif
#if TEXTURED
VARYING vec2 texel;
#endif

#if VERTEX

uniform mat4 clip_from_world;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in mat3x4 world_rows;
layout(location = 6) in vec3 color;

void main() {
    gl_Position = clip_from_world * vec4(vec4(position, 1.0) * world_rows, 1.0);
    vec3 turned = normal * mat3(world_rows);
#if PER_FRAGMENT
    tint = color;
    world_normal = turned;
#else
    tint = color * lambert(turned);
#endif
#if TEXTURED
    texel = uv;
#endif
}

#else

uniform sampler2D image;

out vec4 fragment;

void main() {
    fragment = vec4(tint, 1.0);
#if PER_FRAGMENT
    fragment.rgb *= lambert(normalize(world_normal));
#endif
#if TEXTURED
    fragment *= texture(image, texel);
#endif
}

#endif
