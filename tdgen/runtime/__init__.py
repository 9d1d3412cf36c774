"""What generated code calls. It is copied into each output package, and needs xDSL alone."""

from . import compat as compat
