"""The class that a user fills in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

State = TypeVar("State")

Scores = Mapping[str, float] | Mapping[str, Sequence[float]]
"""The score of each action, by its name. A scorer with several parts gives a number for each part.

To bar an action, leave it out or give it -inf.
"""


class Hidden(NamedTuple):
    """The word or the tag that a scorer is to treat as unknown."""

    position: int
    what: Literal["word", "tag"]


class Scorer(ABC, Generic[State]):
    """Scores a parser's actions. Beamscope knows which are legal, builds the trees, and does the search.

    A state is whatever you like, but one state may have many successors, so never change one.
    A subclass sets `labels`, and defines `start`, `advance` and `score`. The rest is optional.
    """

    labels: Sequence[str]
    """The labels of phrases, without the root's, which beamscope calls TOP."""
    system: Literal["shift-reduce", "in-order", "top-down"] = "in-order"
    name: str = ""
    """The default is the name of the class."""
    version: str = ""
    """Anything that changes when the weights do. With it, beamscope may keep an index of precedents on disk."""
    max_unaries: int = 4
    """The longest chain of phrases with one child each."""
    max_open: int = 40
    """The most phrases that are open at once, in the in-order and top-down systems."""
    heads: str = "english"
    """The head rules of the shift-reduce system: english, german, left, right, or the text of a file of rules."""
    parts: Sequence[str] = ("score",)
    """The names of the terms that sum to a score."""
    tags: Sequence[str] = ()
    """The tags that the model knows. Beamscope refuses to send it mostly others."""
    tag_column: Literal["xpos", "upos"] = "xpos"
    """The column of CoNLL-U that has those tags."""
    common_words: Sequence[str] = ()
    """The words that the model knows well. If any are listed, the others count as rare."""

    actions: Sequence[str]
    """The names of all actions, which `serve` sets before the first sentence."""

    @abstractmethod
    def start(self, words: Sequence[str], tags: Sequence[str]) -> State:
        """Return the state before any action."""

    @abstractmethod
    def advance(self, state: State, action: str) -> State:
        """Return the state after a legal action. The action that ends a derivation never comes."""

    @abstractmethod
    def score(self, state: State) -> Scores:
        """Return what each action would add to a derivation, such as its log-probability."""

    def advance_all(self, states: Sequence[State], actions: Sequence[str]) -> Sequence[State]:
        """Advance a whole beam. Override it to do that in one batch."""
        return [self.advance(state, action) for state, action in zip(states, actions, strict=True)]

    def score_all(self, states: Sequence[State]) -> Sequence[Scores]:
        """Score a whole beam. Override it to do that in one batch."""
        return [self.score(state) for state in states]

    def tag(self, words: Sequence[str]) -> Sequence[str]:
        """Return a tag for each word. Define it to use your own tagger."""
        raise NotImplementedError

    def start_hidden(self, words: Sequence[str], tags: Sequence[str], hidden: Hidden) -> State:
        """Do as `start` does, but treat one word or tag as unknown. Define it to see influence."""
        raise NotImplementedError
