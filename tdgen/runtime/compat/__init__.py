"""Every change to xDSL, and every use of its private names.

Importing the runtime installs the mends: each module that has one is listed here.
"""

from . import equivalence as equivalence
from . import lexer as lexer
