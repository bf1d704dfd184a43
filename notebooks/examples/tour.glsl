#version 130
uniform vec3 origin, direction;
out vec4 color;

void advance(inout float value, float by) { value += by; }

void main() {
  float depth = 0.0;
  vec4 shade = vec4(0.0);
  while (true) {
    float d = length(origin + depth * direction) - 1.0;
    if (d < 0.001) {
      shade.xy = vec2(1.0 / depth);
      break;
    }
    if (d > 2.0) d = 2.0;
    advance(depth, d);
    if (depth > 20.0) discard;
  }
  color = shade;
}
