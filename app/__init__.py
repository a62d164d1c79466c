"""The application: command line, main window, document and background jobs. Internal."""
