"""Image compression."""
