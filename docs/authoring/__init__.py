"""What makes the manual: its reference, its pictures and its site. Nothing here is installed."""
