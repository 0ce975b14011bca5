"""Serves a Stanza constituency model: python -m beamscope.stanza MODEL.

A model whose derivations are those of one of our systems is served as a scorer, and any other gives only trees.

Stanza builds its root like any other phrase. In its TOP_DOWN scheme, opening the root is our open-TOP.
In its IN_ORDER scheme, opening the root is our finish, since all that can follow is to close it.
"""

import argparse
import hashlib
import logging
import math
import pickle
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from beamscope import Hidden, Scorer, Scores, Sentence, serve, serve_trees

# Stanza 1.15 saves its models in a format that PyTorch 2.16 no longer loads.
INSTALL = 'pip install "stanza>=1.15" "torch<2.16"'

try:
    import torch
    from stanza.models.constituency.ensemble import Ensemble
    from stanza.models.constituency.lstm_model import LSTMModel
    from stanza.models.constituency.parse_transitions import (
        CloseConstituent,
        CompoundUnary,
        Finalize,
        Shift,
        Transition,
    )
    from stanza.models.constituency.state import State
    from stanza.models.constituency.trainer import Trainer
except ModuleNotFoundError as missing:
    sys.exit(f"beamscope.stanza needs Stanza, which `{INSTALL}` installs ({missing})")

UNKNOWN = "<UNK>"  # which no vocabulary of Stanza's takes for a word or a tag
UPOS = {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"}
UPOS |= {"SYM", "VERB", "X"}
BATCH = 50  # as in Stanza's pipeline


def tag_column(model: LSTMModel) -> Literal["xpos", "upos"]:
    """Go by the tags themselves, since a model that was trained with --no_retag does not say which it has."""
    return "upos" if 2 * len(UPOS.intersection(model.tags)) > len(model.tags) else "xpos"


class StanzaScorer(Scorer[State]):
    """Scores with the log-probabilities of the transitions that Stanza allows, and bars the rest."""

    # Stanza's own rules bound these, so ours must not come first.
    max_unaries = 1000
    max_open = 1000

    def __init__(self, model: LSTMModel, name: str = "stanza", version: str = "") -> None:
        self.model = model.eval()
        self.name, self.version, self.parts = name, version, ("stanza",)
        self.system = "top-down" if model.is_top_down else "in-order"
        if not model.is_top_down:
            self.max_unaries = model.unary_limit + 1
        self.labels = [label for label in model.constituents if label not in model.root_labels]
        self.tags, self.tag_column = model.tags, tag_column(model)
        self.common_words = [word for word in model.delta_words if word not in model.rare_words]
        self.names = [self.name_of(transition) for transition in model.transitions]
        self.transitions = dict(zip(self.names, model.transitions, strict=True))

    def name_of(self, transition: Transition) -> str:
        if isinstance(transition, Shift):
            return "shift"
        if isinstance(transition, CloseConstituent):
            return "reduce"
        if transition.top_label in self.model.root_labels:
            return "open-TOP" if self.model.is_top_down else "finish"
        return f"open-{transition.top_label}" if self.model.is_top_down else f"project-{transition.top_label}"

    def start(self, words: Sequence[str], tags: Sequence[str]) -> State:
        return self.model.initial_state_from_words([list(zip(words, tags, strict=True))])[0]

    def start_hidden(self, words: Sequence[str], tags: Sequence[str], hidden: Hidden) -> State:
        words, tags = list(words), list(tags)
        (words if hidden.what == "word" else tags)[hidden.position] = UNKNOWN
        return self.start(words, tags)

    def advance(self, state: State, action: str) -> State:
        return self.advance_all([state], [action])[0]

    def advance_all(self, states: Sequence[State], actions: Sequence[str]) -> Sequence[State]:
        # Stanza marks a state broken, and then misplaces the rest of its batch, once it is this long.
        if states[0].num_transitions >= 20 * len(states[0].word_queue):
            return [state._replace(broken=True) for state in states]
        return list(self.model.bulk_apply(states, [self.transitions[action] for action in actions], fail=True))

    def score(self, state: State) -> Scores:
        return self.score_all([state])[0]

    def score_all(self, states: Sequence[State]) -> Sequence[Scores]:
        return [self.normalized(state, row) for state, row in zip(states, self.model(states).tolist(), strict=True)]

    def normalized(self, state: State, logits: Sequence[float]) -> dict[str, float]:
        """Return the log-softmax of the legal transitions' logits."""
        choices = zip(logits, self.names, self.model.transitions, strict=True)
        # Sorted, so that the best of several roots stands for them all.
        legal = sorted((logit, name) for logit, name, transition in choices if transition.is_legal(state, self.model))
        if state.broken or not legal:
            return {}
        best = legal[-1][0]
        log_total = math.log(sum(math.exp(logit - best) for logit, _ in legal))
        return {name: logit - best - log_total for logit, name in legal}


def can_step(model: LSTMModel | Ensemble) -> bool:
    if isinstance(model, Ensemble) or model.reverse_sentence:
        return False
    return model.transition_scheme.name in ("IN_ORDER", "TOP_DOWN")


def serve_as_trees(model: LSTMModel | Ensemble, name: str, version: str) -> None:
    def parse(sentences: list[Sentence]) -> list[str | None]:
        found = model.parse_tagged_words([list(zip(*sentence, strict=True)) for sentence in sentences], BATCH)
        if len(found) == len(sentences):
            return [str(tree) for tree in found]
        # Stanza leaves out a sentence on which it gets stuck, and does not say which.
        return [None] if len(sentences) == 1 else [parse([sentence])[0] for sentence in sentences]

    member = model.models[0] if isinstance(model, Ensemble) else model
    serve_trees(parse, batch=BATCH, tags=member.tags, tag_column=tag_column(member), name=name, version=version)


def load(path: Path, options: dict[str, str]) -> LSTMModel | Ensemble:
    stanzas_own = Transition.from_repr

    def from_repr(text: str) -> Transition:
        """Stanza 1.15 saves two kinds of transition with bare labels, which it cannot read back."""
        kind, _, labels = text.removesuffix(")").partition("(")
        bare = {"CompoundUnary": CompoundUnary, "Finalize": Finalize}.get(kind)
        return bare(*labels.split(",")) if bare and not labels.startswith("(") else stanzas_own(text)

    Transition.from_repr = staticmethod(from_repr)
    return Trainer.load(str(path), args=options).model


def why_not_loaded(error: Exception) -> str:
    if isinstance(error, OSError | ValueError):
        return str(error)
    if torch.__version__ >= "2.16":  # which compares as a version, and not as text
        return f"PyTorch {torch.__version__} cannot load Stanza's files; `{INSTALL}` installs one that can"
    return f"it is not a constituency model that Stanza can load ({error!r:.200})"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m beamscope.stanza", description="Serve a Stanza model to beamscope."
    )
    parser.add_argument("model", type=Path, help="the constituency model's .pt file")
    parser.add_argument("--wordvec_pretrain_file", help="its word vectors, if they have moved")
    parser.add_argument("--charlm_forward_file", help="its forward character model, if that has moved")
    parser.add_argument("--charlm_backward_file", help="its backward character model, if that has moved")
    parser.add_argument("--device", default="cpu", help="such as cuda (default: cpu)")
    parser.add_argument(
        "--threads", type=int, default=1, help="for PyTorch (default: 1, since a beam is a small batch)"
    )
    parser.add_argument("--trees", action="store_true", help="give only trees, which is much faster")
    options = vars(parser.parse_args())
    path, only_trees = options.pop("model"), options.pop("trees")
    torch.set_num_threads(options.pop("threads"))
    torch.set_grad_enabled(False)
    logging.getLogger("stanza").setLevel(logging.CRITICAL)  # its trace of a failure to load would bury our advice
    try:
        version = hashlib.sha256(path.read_bytes()).hexdigest()
        model = load(path, options)
    except (OSError, ValueError, RuntimeError, KeyError, pickle.UnpicklingError) as error:
        sys.exit(f"{path}: {why_not_loaded(error)}")
    if can_step(model) and not only_trees:
        serve(StanzaScorer(model, path.name, version))
    else:
        serve_as_trees(model, path.name, version)


if __name__ == "__main__":
    main()
