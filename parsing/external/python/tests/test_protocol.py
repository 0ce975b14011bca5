import json
import math
from fractions import Fraction

import pytest

from beamscope import Hidden, Scorer
from beamscope.protocol import Server, answer

ACTIONS = ["shift", "finish", "reduce"]


class Counter(Scorer[int]):
    """Its state is the number of actions so far."""

    labels = ("NP",)

    def start(self, words, tags):
        return 0

    def advance(self, state, action):
        return state + 1

    def score(self, state):
        return {"reduce": state, "shift": -0.5}


def ask(server, request, **fields):
    reply = json.loads(answer(json.dumps({"id": 7, "request": request, **fields}), server.carry_out))
    assert reply.pop("id") == 7
    return reply


def started(scorer):
    server = Server(scorer)
    ask(server, "actions", actions=ACTIONS)
    return server


def first_rows(scorer, **fields):
    return ask(started(scorer), "sentence", state=1, words=["a"], tags=["DT"], **fields)["scores"][0]


def scoring(scores, parts=("score",)):
    return type("Fixed", (Counter,), {"score": lambda self, state: scores, "parts": parts})()


def test_hello_declares_only_the_abilities_that_are_defined():
    class Hiding(Counter):
        def start_hidden(self, words, tags, hidden):
            assert hidden == Hidden(0, "tag")
            return 100

    hello = ask(Server(Counter()), "hello", protocol=1)
    assert (hello["name"], hello["labels"], hello.get("abilities")) == ("Counter", ["NP"], None)
    assert ask(Server(Hiding()), "hello", protocol=1)["abilities"] == ["hide"]
    assert first_rows(Hiding(), hide={"position": 0, "what": "tag"}) == [[-0.5, None, 100]]


def test_states_follow_their_parents_until_forgotten():
    server = started(Counter())
    ask(server, "sentence", state=1, words=["a"], tags=["DT"])
    ask(server, "score", states=[{"state": 2, "parent": 1, "action": "shift"}])
    reply = ask(server, "score", states=[{"state": 3, "parent": 2, "action": "reduce"}], forget=[1])
    assert reply == {"scores": [[[-0.5, None, 2]]]}
    assert server.states == {2: 1, 3: 2}


def test_minus_infinity_bars_and_any_number_will_do():
    assert first_rows(scoring({"shift": -math.inf, "finish": Fraction(1, 4)})) == [[None, 0.25, None]]


def test_each_part_has_a_row():
    assert first_rows(scoring({"shift": (1, 2), "reduce": (3, 4)}, ("a", "b"))) == [[1, None, 3], [2, None, 4]]


@pytest.mark.parametrize(
    ("scorer", "message"),
    [
        (scoring({"SHIFT": 1}), "no action is called 'SHIFT'"),
        (scoring([1, 2, 3]), "must return a dict"),
        (scoring({"shift": (1,)}, ("a", "b")), "needs 2 numbers"),
    ],
)
def test_a_mistake_in_the_scores_is_named(scorer, message):
    with pytest.raises((TypeError, ValueError), match=message):
        first_rows(scorer)
