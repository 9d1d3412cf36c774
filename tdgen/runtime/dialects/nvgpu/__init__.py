"""The natives of the `nvgpu` dialect."""
