"""Answers the tests of package pretrained with what transformers computes.

Usage: reference.py MODEL REVISION. Each line of input is a request in JSON, and gets a line in reply.
"""

import base64
import json
import sys
import time

import torch
from transformers import AutoModel, AutoTokenizer

Sequences = list[list[int]]


class Reference:
    """A model and its tokenizer, on one thread."""

    def __init__(self, name: str, revision: str) -> None:
        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, add_prefix_space=True)
        self.model = AutoModel.from_pretrained(name, revision=revision, add_pooling_layer=False).eval()

    def ids(self, sentences: list[list[str]]) -> Sequences:
        """Cuts words that each follow a space."""
        ids: Sequences = self.tokenizer(sentences, is_split_into_words=True)["input_ids"]
        return ids

    def states(self, ids: list[int]) -> str:
        """Returns every layer's states, as float32 in base 64."""
        layers = self.model(torch.tensor([ids]), output_hidden_states=True).hidden_states
        return base64.b64encode(torch.cat(layers).numpy().astype("<f4").tobytes()).decode()

    def seconds(self, batches: list[Sequences]) -> float:
        """Returns the processor time that the network takes over the batches."""
        inputs = [self.tokenizer.pad({"input_ids": batch}, return_tensors="pt") for batch in batches]
        start = time.process_time()
        with torch.inference_mode():
            for batch in inputs:
                self.model(**batch)
        return time.process_time() - start


def main() -> None:
    reference = Reference(sys.argv[1], sys.argv[2])
    for line in sys.stdin:
        request = json.loads(line)
        print(json.dumps(getattr(reference, request["method"])(request["argument"])), flush=True)


if __name__ == "__main__":
    main()
