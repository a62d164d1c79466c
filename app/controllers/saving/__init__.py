"""The controllers of project files, their recovery, and exports."""
