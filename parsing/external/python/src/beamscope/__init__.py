"""Debug your own parser in beamscope: write a Scorer, and call serve. The module toy is an example."""

from beamscope.protocol import serve
from beamscope.scorer import Hidden, Scorer, Scores

__all__ = ["Hidden", "Scorer", "Scores", "serve"]
