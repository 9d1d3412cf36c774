"""What the verifier says of a few lines of IR."""

import re

from xdsl.utils.exceptions import VerifyException

from tests.support import parse


def verdict(package, text):
    """The message for a module, or None if it is valid."""
    try:
        parse(package, text, allow_unregistered=True).verify()
    except VerifyException as error:
        return str(error)
    return None


def verdict_on(package, signature):
    """As `verdict`, for one op written as `name <{properties}> (types) -> (types)`."""
    name, extras, inputs, outputs = re.fullmatch(
        r"(\w+) ?(.*?) \(([^()]*)\) -> \(([^()]*)\)", signature
    ).groups()
    types = re.findall(r"\w+(?:<[^>]*>)?", inputs)
    lines = [f'%{i} = "some.value"() : () -> {type}' for i, type in enumerate(types)]
    uses = ", ".join(f"%{i}" for i in range(len(types)))
    lines.append(f'"demo.{name}"({uses}) {extras} : ({inputs}) -> ({outputs})')
    message = verdict(package, "\n".join(lines))
    return message and message.removeprefix(f"'demo.{name}' op ")
