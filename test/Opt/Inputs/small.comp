#version 450
layout(binding = 0) buffer Data { uint word; } data;
void main() {
  uint copy = data.word;
  data.word = copy * copy;
}
