// Lights a sprite of indices through a palkiln colormap, in Godot 4. Put it on a Sprite2D whose
// texture came from `convert --format index-png`. docs/shaders.md has the import settings.
shader_type canvas_item;
render_mode unshaded;

uniform sampler2D colormap : filter_nearest;  // colormap --format rgb-png
uniform int phases : hint_range(1, 2) = 1;  // As the colormap was made.
uniform int transparent = 255;  // The index of a hole, or -1.
uniform float brightness : hint_range(0.0, 1.0) = 1.0;

void fragment() {
  ivec2 size = textureSize(TEXTURE, 0);
  ivec2 texel = min(ivec2(UV * vec2(size)), size - 1);
  int index = int(texelFetch(TEXTURE, texel, 0).r * 255.0 + 0.5);

  int shades = textureSize(colormap, 0).y / phases;
  int shade = clamp(int((1.0 - brightness) * float(shades)), 0, shades - 1);
  int phase = (int(FRAGCOORD.x) + int(FRAGCOORD.y)) % phases;
  vec3 lit = texelFetch(colormap, ivec2(index, phase * shades + shade), 0).rgb;
  COLOR = vec4(lit, index == transparent ? 0.0 : 1.0);
}
