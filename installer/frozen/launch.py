"""Where the frozen program starts."""

import os
import sys

from workbench.cli import main

if sys.platform == "linux":
    # The loader has read this already. A file manager or browser that the window opens must use its own libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
