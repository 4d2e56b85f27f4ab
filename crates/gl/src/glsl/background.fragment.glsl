// The panorama, wherever nothing has been drawn.

// The rows that take the picture's x, y and 1 to a direction in the panorama, with its colour in w.
uniform vec4 pl_uniforms[3];

in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec3 direction = vec3(uv * 2.0 - 1.0, 1.0) * mat3(pl_uniforms[0].xyz, pl_uniforms[1].xyz, pl_uniforms[2].xyz);
    vec3 factor = vec3(pl_uniforms[0].w, pl_uniforms[1].w, pl_uniforms[2].w);
    color = vec4(pl_tone_map(min(factor * pl_panorama_radiance(normalize(direction), 0.0), 1e18)), 1.0);
    gl_FragDepth = 0.0;
}
