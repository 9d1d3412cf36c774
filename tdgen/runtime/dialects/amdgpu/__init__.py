"""The natives of the `amdgpu` dialect."""
