"""The controllers of lines and voices."""
