#version 100
precision highp float;

attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

uniform mat4 Model;
uniform mat4 Projection;
// Where on the screen the light sheet starts, and the screen pixels to one of a sprite.
uniform vec3 Frame;

varying vec2 uv;
varying vec4 colour;
varying vec4 extra;
// In a sprite's pixels, from the start of the light sheet.
varying vec2 spot;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv = texcoord;
    colour = color0 / 255.0;
    extra = normal;
    spot = (position.xy - Frame.xy) / Frame.z;
}
