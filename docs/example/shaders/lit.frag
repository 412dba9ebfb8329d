#version 300 es
// Lights a texture of indices through a palkiln colormap. docs/shaders.md has the import settings.
precision highp float;
precision highp int;

uniform highp sampler2D indices;   // convert --format index-png
uniform highp sampler2D colormap;  // colormap --format rgb-png
uniform int phases;                // As the colormap was made: 1 or 2.
uniform int transparent;           // The index of a hole, or -1.

in vec2 uv;
in float light;  // 1 is full light, and 0 the dark.
out vec4 color;

void main() {
  int index = int(texture(indices, uv).r * 255.0 + 0.5);
  if (index == transparent) discard;

  int shades = textureSize(colormap, 0).y / phases;
  int shade = clamp(int((1.0 - light) * float(shades)), 0, shades - 1);
  int phase = (int(gl_FragCoord.x) + int(gl_FragCoord.y)) % phases;
  color = vec4(texelFetch(colormap, ivec2(index, phase * shades + shade), 0).rgb, 1.0);
}
