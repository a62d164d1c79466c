"""The public Python API, which `core` exports."""
