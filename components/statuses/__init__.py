"""The built-in effects. They use nothing that a user's own effect cannot."""
