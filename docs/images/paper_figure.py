"""Makes paper-figure.png. From the repository's root: python -m docs.images.paper_figure"""

from pathlib import Path

import components
from components.data.examples import EXAMPLES

result = components.analyze(EXAMPLES["wine"].path)
picture = Path(__file__).with_name("paper-figure.png")
print(result.save_figure(["biplot", "scree"], picture, width_mm=183, height_mm=92, dpi=220))
