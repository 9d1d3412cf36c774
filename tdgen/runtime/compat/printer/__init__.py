"""Makes xDSL's printer write only what reads back as the same IR.

It writes to a list, from which a custom form that goes wrong can be taken back. A type or
attribute is spelled once for each object.
"""

from . import files as files
from . import operations as operations
