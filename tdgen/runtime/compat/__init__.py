"""Every change to xDSL, and every use of its private names.

Importing the runtime installs the mends: each module that has one is listed here.
"""

from .garbage import lasting

with lasting():
    from . import anchors as anchors
    from . import contexts as contexts
    from . import conversion as conversion
    from . import elimination as elimination
    from . import equivalence as equivalence
    from . import hand_written as hand_written
    from . import lending as lending
    from . import parser as parser
    from . import printer as printer
    from . import storage as storage
    from . import unregistered as unregistered
    from . import verification as verification
