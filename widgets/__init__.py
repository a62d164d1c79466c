"""Views, one a file. Each shows a value and emits what the user asked for. Internal."""
