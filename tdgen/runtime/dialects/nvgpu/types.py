"""The types and attributes of the `nvgpu` dialect that C++ code names."""

from ... import native

native.named("mlir::nvgpu::DeviceAsyncTokenType", "!nvgpu.device.async.token")
