// About the smallest shader in real use, so its time is nearly all start-up.
#version 450
layout(binding = 0) uniform Camera { mat4 projection, view, model; } camera;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
layout(location = 0) out vec3 shade;

void main() {
  shade = colour;
  gl_Position = camera.projection * camera.view * camera.model * vec4(position, 1.0);
}
