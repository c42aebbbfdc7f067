// A textured surface under several lights, with functions and a loop.
#version 450
struct Light { vec4 position, colour; };
layout(binding = 0) uniform Scene { Light lights[8]; vec4 eye; int count; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2D material;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;

float distribution(float alignment, float roughness) {
  float square = roughness * roughness;
  float spread = alignment * alignment * (square - 1.0) + 1.0;
  return square / (3.14159 * spread * spread);
}

vec3 reflectance(float alignment, vec3 headOn) {
  return headOn + (1.0 - headOn) * pow(1.0 - alignment, 5.0);
}

void main() {
  vec4 base = texture(albedo, uv);
  vec2 surface = texture(material, uv).xy;
  vec3 n = normalize(normal), toEye = normalize(scene.eye.xyz - position);
  vec3 sum = 0.03 * base.rgb;
  for (int i = 0; i < scene.count; ++i) {
    vec3 toLight = scene.lights[i].position.xyz - position;
    float facing = dot(n, normalize(toLight));
    if (facing <= 0.0) continue;
    vec3 halfway = normalize(toEye + normalize(toLight));
    vec3 mirrored = reflectance(max(dot(halfway, toEye), 0.0), mix(vec3(0.04), base.rgb, surface.y));
    vec3 lit = (1.0 - mirrored) * base.rgb + mirrored * distribution(dot(n, halfway), surface.x);
    sum += lit * scene.lights[i].colour.rgb * facing / dot(toLight, toLight);
  }
  colour = vec4(sum / (sum + 1.0), base.a);
}
