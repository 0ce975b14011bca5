"""Debug your own parser in beamscope: give serve_trees a function, or give serve a Scorer, as the module toy does."""

from beamscope.protocol import serve
from beamscope.scorer import Hidden, Scorer, Scores
from beamscope.trees import Arc, Sentence, serve_dependencies, serve_trees

__all__ = ["Arc", "Hidden", "Scorer", "Scores", "Sentence", "serve", "serve_dependencies", "serve_trees"]
