"""Every change to xDSL, and every use of its private names.

Importing the runtime installs the mends: each module that has one is listed here.
"""

from . import contexts as contexts
from . import equivalence as equivalence
from . import lending as lending
from . import lexer as lexer
from . import verification as verification
