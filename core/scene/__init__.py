"""The plain, immutable values that everything else passes around, and the project file."""
