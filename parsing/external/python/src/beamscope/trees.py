"""Serves a parser that gives only trees."""

import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, cast

from beamscope.protocol import PROTOCOL, Request, answer_until_the_end, in_order, without_blanks


class Sentence(NamedTuple):
    """One sentence of a batch."""

    words: list[str]
    tags: list[str]


Parse = Callable[[list[str], list[str]], str | None]
ParseBatch = Callable[[list[Sentence]], Iterable[str | None]]


def serve_trees(
    parse: Parse | ParseBatch,
    *,
    batch: int | None = None,
    ignores_tags: bool = False,
    tags: Iterable[str] = (),
    tag_column: Literal["xpos", "upos"] = "xpos",
    name: str = "",
    version: str = "",
) -> None:
    """Answer beamscope until it ends. From here on, whatever the program prints goes to standard error.

    Args:
        parse: Takes words and their tags, and returns a tree in brackets, or None if it finds none.
        batch: With it, `parse` takes a list of up to so many (words, tags) pairs, and returns a tree for each.
        ignores_tags: Whether another tag can never give another tree.
        tags: The tags that the parser knows. Beamscope refuses to send it mostly others.
        tag_column: The column of CoNLL-U that has its tags.
        name: The default is that of the program's file.
        version: Anything that changes when the weights do, so that a saved session notices.
    """
    greeting = {
        "protocol": PROTOCOL,
        "name": name or Path(sys.argv[0]).stem.lstrip("-") or "trees",
        "version": version,
        "system": "trees",
        "batch": batch or 1,
        "ignores_tags": ignores_tags,
        "tags": in_order(tags),
        "tag_column": tag_column,
    }

    def carry_out(request: Request) -> Mapping[str, object]:
        if request["request"] == "hello":
            return without_blanks(greeting)
        sentences = [Sentence(sent["words"], sent["tags"]) for sent in request["sentences"]]
        if batch:
            trees = cast(ParseBatch, parse)(sentences)
        else:
            trees = [cast(Parse, parse)(*sentence) for sentence in sentences]
        return {"trees": [checked(tree) for tree in trees]}

    answer_until_the_end(carry_out)


def checked(tree: object) -> str | None:
    if tree is not None and not isinstance(tree, str):
        raise TypeError(f"parse must return a tree in brackets, such as str(tree), and not a {type(tree).__name__}")
    return tree
