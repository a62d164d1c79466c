"""From a reading to a scene: propose, place, refine."""
