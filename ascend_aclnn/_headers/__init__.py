"""C headers, the only source of signatures."""
