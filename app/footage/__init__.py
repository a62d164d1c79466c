"""The editor's side of the user's own pictures, videos and libraries."""
