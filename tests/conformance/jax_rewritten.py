"""Compiles and runs JAX programs, in a process of its own since jaxlib may crash.

With no argument it prints each program's StableHLO. Otherwise it reads rewritten texts, and
prints the names of those that compute other numbers than the programs do.
"""

import json
import sys

import jax
import jax.numpy as jnp
import numpy
from jax.extend.backend import get_backend, get_compile_options

RANDOM = numpy.random.default_rng(0)
X = RANDOM.normal(size=(4, 6)).astype("float32")
W = RANDOM.normal(size=(6, 6)).astype("float32")
N = RANDOM.integers(-9, 9, size=(4, 6)).astype("int32")


def attention(x, w):
    scores = jax.nn.softmax((x @ w) @ (x @ w.T).T / 2.0)
    return scores @ x


def loss(w, x):
    return jnp.mean(jnp.tanh(x @ w).T.T.reshape(-1).reshape(2, 12) ** 2)


PROGRAMS = {
    "attention": (attention, X, W),
    "gradient": (jax.grad(loss), W, X),
    "layouts": (
        lambda x: x[None].transpose(2, 0, 1).transpose(1, 2, 0).reshape(8, 3),
        X,
    ),
    "broadcasts": (
        lambda x: jnp.broadcast_to(x[:, None], (3, 4, 2, 6)) + x[:, None],
        X,
    ),
    "identities": (lambda n: ((n.sum() + 0) * 1 | 0) ^ (2 + n.max()), N),
    "cancelling": (lambda n: (n - n) + (n ^ n) + jnp.where(~(n > 0), n, -n), N),
    "complex": (lambda x: jax.lax.complex(x, -x).imag + jax.lax.complex(x, x).real, X),
    "reversal": (lambda x: jnp.flip(x[:1], 0) + jnp.arange(1.0)[:, None], X),
    "scan": (lambda x: jax.lax.scan(lambda c, r: (1.0 * c + r, c), x[0], x)[1], X),
}


def computed(text, arguments):
    backend = get_backend()
    devices = backend.local_devices()[:1]
    program = backend.compile_and_load(text, devices, get_compile_options(1, 1))
    return numpy.asarray(program.execute([jax.device_put(a) for a in arguments])[0])


if __name__ == "__main__":
    if not sys.argv[1:]:
        lowered = {n: jax.jit(f).lower(*given) for n, (f, *given) in PROGRAMS.items()}
        print(json.dumps({name: each.as_text() for name, each in lowered.items()}))
    else:
        texts = json.load(sys.stdin)
        wrong = [
            name
            for name, (function, *given) in PROGRAMS.items()
            if not numpy.allclose(
                computed(texts[name], given), function(*given), atol=1e-6
            )
        ]
        print(json.dumps(wrong))
