"""What everything that draws needs: the host's GL state and camera, shader programs, and arrays as textures."""
