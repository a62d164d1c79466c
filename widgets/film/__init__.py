"""The views of what a film adds to a scene: storyboard, lines, camera, cast, sound and screen."""
