uniform vec4 flash;

out vec4 color;

void main() {
    color = flash;
}
