// One step of a particle system, which loads and stores a buffer.
#version 450
layout(local_size_x = 64) in;
struct Particle { vec4 position, velocity; };
layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) uniform Step { vec4 attractor; float seconds; uint count; } now;

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= now.count) return;
  vec3 away = now.attractor.xyz - particles[i].position.xyz;
  particles[i].velocity.xyz += now.seconds * away * inversesqrt(dot(away, away) + 0.01);
  particles[i].position.xyz += now.seconds * particles[i].velocity.xyz;
  if (particles[i].position.y < 0.0) {
    particles[i].position.y = -particles[i].position.y;
    particles[i].velocity.y *= -0.8;
  }
}
