"""The program's side of the protocol: a line of JSON in answer to each of beamscope's."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TextIO, TypedDict, cast

from beamscope.scorer import Hidden, Scorer, Scores, State

PROTOCOL = 1

# Each ability, and the method that a scorer defines to have it.
ABILITIES = {"tag": "tag", "hide": "start_hidden"}


class Successor(TypedDict):
    state: int
    parent: int
    action: str


class Hide(TypedDict):
    position: int
    what: str


class Sent(TypedDict):
    words: list[str]
    tags: list[str]


class Request(TypedDict, total=False):
    id: int
    request: str
    actions: list[str]
    state: int
    words: list[str]
    tags: list[str]
    hide: Hide
    states: list[Successor]
    forget: list[int]
    sentences: list[Sent]


Rows = list[list[float | None]]  # by part and action
CarryOut = Callable[[Request], Mapping[str, object]]


def serve(scorer: Scorer[State]) -> None:
    """Answer beamscope until it ends. From here on, whatever the program prints goes to standard error."""
    answer_until_the_end(Server(scorer).carry_out)


def answer_until_the_end(carry_out: CarryOut) -> None:
    if sys.stdin.isatty():
        sys.exit("This program talks to beamscope. Run it as: beamscope debug --external 'COMMAND'")
    requests, answers = take_pipes()
    answers.write("\n")  # ends any line that was printed in part
    for line in requests:
        answers.write(answer(line, carry_out) + "\n")
        answers.flush()


def answer(line: str, carry_out: CarryOut) -> str:
    request: Request = json.loads(line)
    fields = carry_out(request)
    # NumPy's and PyTorch's numbers are no floats, but turn into them.
    text = json.dumps({"id": request["id"], **fields}, separators=(",", ":"), default=float)
    return text.replace("-Infinity", "null") if "scores" in fields else text


def take_pipes() -> tuple[TextIO, TextIO]:
    """Move the protocol to descriptors of its own, where neither print nor a C library can reach it."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return requests, answers


class Server(Generic[State]):
    """Holds a scorer's states by number, for as long as beamscope may name them."""

    def __init__(self, scorer: Scorer[State]) -> None:
        self.scorer = scorer
        self.states: dict[int, State] = {}
        self.known_actions: frozenset[str] = frozenset()

    def carry_out(self, request: Request) -> Mapping[str, object]:
        for number in request.get("forget", ()):
            del self.states[number]
        match request["request"]:
            case "hello":
                return self.describe()
            case "actions":
                self.scorer.actions = request["actions"]
                self.known_actions = frozenset(request["actions"])
                return {}
            case "sentence":
                return {"scores": self.keep_and_score([request["state"]], [self.start(request)])}
            case "score":
                new = request["states"]
                states = self.scorer.advance_all([self.states[s["parent"]] for s in new], [s["action"] for s in new])
                return {"scores": self.keep_and_score([s["state"] for s in new], states)}
            case "tag":
                return {"tags": list(self.scorer.tag(request["words"]))}
            case unknown:
                raise ValueError(f"beamscope sent the request {unknown!r}, which this package does not know")

    def describe(self) -> Mapping[str, object]:
        scorer, kind = self.scorer, type(self.scorer)
        description = {
            "protocol": PROTOCOL,
            "name": scorer.name or kind.__name__,
            "version": scorer.version,
            "system": scorer.system,
            "labels": in_order(scorer.labels),
            "max_unaries": scorer.max_unaries,
            "max_open": scorer.max_open,
            "heads": scorer.heads,
            "parts": list(scorer.parts),
            "tags": in_order(scorer.tags),
            "tag_column": scorer.tag_column,
            "common_words": in_order(scorer.common_words),
            "abilities": [a for a, method in ABILITIES.items() if getattr(kind, method) is not getattr(Scorer, method)],
        }
        return without_blanks(description)

    def start(self, request: Request) -> State:
        words, tags = request["words"], request["tags"]
        if hide := request.get("hide"):
            hidden = Hidden(hide["position"], "tag" if hide["what"] == "tag" else "word")
            return self.scorer.start_hidden(words, tags, hidden)
        return self.scorer.start(words, tags)

    def keep_and_score(self, numbers: Sequence[int], states: Sequence[State]) -> list[Rows]:
        self.states.update(zip(numbers, states, strict=True))
        return [self.rows(scores) for scores in self.scorer.score_all(states)]

    def rows(self, scores: Scores) -> Rows:
        actions, parts = self.scorer.actions, len(self.scorer.parts)
        if not isinstance(scores, Mapping):
            raise TypeError(f"score must return a dict from actions to scores, and not a {type(scores).__name__}")
        if not self.known_actions.issuperset(scores):
            unknown = min(scores.keys() - self.known_actions)
            raise ValueError(f"no action is called {unknown!r}; they are {', '.join(actions[:8])} and so on")
        if parts == 1:
            return [list(map(cast(Mapping[str, float], scores).get, actions))]
        by_part, barred = cast(Mapping[str, Sequence[float]], scores), [None] * parts
        if any(len(numbers) != parts for numbers in by_part.values()):
            raise ValueError(f"each action needs {parts} numbers, one for each part of the score")
        return [[by_part.get(action, barred)[part] for action in actions] for part in range(parts)]


def without_blanks(greeting: Mapping[str, object]) -> Mapping[str, object]:
    return {field: value for field, value in greeting.items() if value not in ("", [])}


def in_order(names: Iterable[str]) -> list[str]:
    """Sort a set, whose order would differ from one run to the next."""
    return sorted(names) if isinstance(names, set | frozenset) else list(names)
