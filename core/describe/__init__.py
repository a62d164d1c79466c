"""Naming and captioning pictures. Nothing on the path from caption to video imports this."""
