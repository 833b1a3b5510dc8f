"""Shows a game with components and the timeline. The rules never wait for it."""
