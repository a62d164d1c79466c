"""Published data sets, imported as libraries of segments, backgrounds and clips."""
