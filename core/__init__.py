"""The mathematics of SVD Lab. The public names are listed in ``__init__.pyi``.

They load on first use, so that opening a page never waits for SciPy, SymPy or pandas.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
