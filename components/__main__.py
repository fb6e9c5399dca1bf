"""`python -m pca_lab`, for where the pca-lab command is not on the path."""

import sys

from .cli import main

sys.exit(main())
