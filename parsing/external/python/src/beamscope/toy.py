"""A scorer to copy from. It knows a few rules about tags, and takes any sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from beamscope import Scorer, Scores, serve

# The phrase that an item likes to begin, and the first letters of the tags that a phrase likes to go on with.
BEGINS = {"DT": "NP", "JJ": "NP", "NN": "NP", "PR": "NP", "VB": "VP", "MD": "VP", "IN": "PP", "TO": "PP"}
TAKES = {"NP": ("NN", "JJ"), "VP": ("DT", "JJ", "NN", "PR", "VB", "IN", "TO", "RB"), "PP": ("DT", "JJ", "NN", "PR")}


class State(NamedTuple):
    queue: tuple[str, ...]  # the first letters of the tags still to read
    phrases: tuple[str, ...] = ()  # that are open, the innermost last
    top: str = ""  # the tag or label of the item that was last made whole


class Toy(Scorer[State]):
    system = "in-order"
    labels = ("S", "NP", "VP", "PP")
    max_unaries = 2

    def start(self, words: Sequence[str], tags: Sequence[str]) -> State:
        return State(tuple(tag[:2] for tag in tags))

    def advance(self, state: State, action: str) -> State:
        if action == "shift":
            return State(state.queue[1:], state.phrases, state.queue[0])
        if action == "reduce":
            return State(state.queue, state.phrases[:-1], state.phrases[-1])
        return State(state.queue, (*state.phrases, action.removeprefix("project-")))

    def score(self, state: State) -> Scores:
        inside = state.phrases[-1] if state.phrases else ""
        goes_on = bool(state.queue) and (inside not in TAKES or state.queue[0] in TAKES[inside])
        begins = BEGINS.get(state.top, "" if inside or state.top == "S" else "S")
        if begins and not begins == inside == "NP":
            liked = "project-" + begins
        else:
            liked = "shift" if goes_on else "reduce" if inside else "finish"
        return {action: 0.0 if action == liked else -1.0 for action in self.actions}


if __name__ == "__main__":
    serve(Toy())
