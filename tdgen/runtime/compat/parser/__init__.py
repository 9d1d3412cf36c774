"""Makes xDSL's parser read all of MLIR's builtin syntax, and only that.

The parser is a position in its text, and matches regular expressions there. A token object
is made only for code that asks for one. A type or attribute is read once for each spelling.
"""

from . import attributes as attributes
from . import files as files
from . import operations as operations
from . import types as types
