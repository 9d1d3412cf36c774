"""JAX's programs are the same to jaxlib after a round trip, locations included."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.extend.mlir import ir
from jax.interpreters import mlir

from tests.conformance.corpus import INPUTS, ROOTS, built

MATRIX = np.arange(16, dtype=np.float32).reshape(4, 4)
WEIGHTS = np.random.default_rng(0).normal(size=(4, 40))
MASK = WEIGHTS > 0
PROGRAMS = {
    "masked": lambda x: jnp.where(MASK, x @ WEIGHTS.astype(np.float32), -jnp.inf),
    "softmax": jax.grad(lambda x: jax.nn.logsumexp(x, axis=0).sum()),
    "halves": lambda x: x.astype(jnp.bfloat16) @ WEIGHTS.astype(jnp.bfloat16) * -0.0,
    "nibbles": lambda x: (x @ WEIGHTS).astype(jnp.int4) + MASK.astype(jnp.int4),
    "complex": lambda x: jnp.fft.fft(x) * complex(np.nan, -np.inf),
    "random": lambda x: x + jax.random.normal(jax.random.key(0), x.shape),
    "indexing": lambda x: x.at[jnp.argmax(x, 0), 1:].add(jnp.cumsum(x, 1)[::-1, :3]),
    "loops": lambda x: jax.lax.fori_loop(0, 3, lambda i, y: jnp.roll(y, i), x),
    "choices": lambda x: jax.lax.switch(x[0, 0].astype(int), [jnp.sin, jnp.sort], x),
    "top": lambda x: jax.lax.top_k(jax.scipy.special.erf(x), 2),
}
FILES = sorted((INPUTS / "jax").glob("*.mlir"))


def in_jaxlib(text, locations):
    with mlir.make_ir_context():
        return ir.Module.parse(text).operation.get_asm(
            print_generic_op_form=True, enable_debug_info=locations
        )


def assert_kept(text):
    names = ("mlir_func", "stablehlo_StablehloOps", "stablehlo_ChloOps")
    package = built(*(ROOTS[name] for name in names))
    context = package.new_context(allow_unregistered=True)
    located = in_jaxlib(text, locations=True)
    for source, locations in ((text, False), (located, True)):
        module, wanted = package.parse(source, context), in_jaxlib(source, locations)
        for generic in (False, True):
            printed = package.to_text(module, generic, locations)
            assert in_jaxlib(printed, locations) == wanted


@pytest.mark.parametrize("file", FILES, ids=lambda path: path.stem)
def test_a_saved_program(file):
    assert_kept(file.read_text())


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_lowered_now(name):
    assert_kept(jax.jit(PROGRAMS[name]).lower(MATRIX).as_text(debug_info=True))
