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
    dependencies: bool = False,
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
        dependencies: Whether the brackets hold arcs, as those that serve_dependencies writes do.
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
        "dependencies": dependencies,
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


class Arc(NamedTuple):
    """A word's head, counted from 1 with 0 for the root, and its relation. A parser that tags may add the word's tag."""

    head: int
    relation: str
    tag: str = "_"


Arcs = Iterable[tuple[int, str] | tuple[int, str, str]] | None


def serve_dependencies(
    parse: Callable[[list[str], list[str]], Arcs] | Callable[[list[Sentence]], Iterable[Arcs]],
    *,
    batch: int | None = None,
    ignores_tags: bool = False,
    tags: Iterable[str] = (),
    tag_column: Literal["xpos", "upos"] = "upos",
    name: str = "",
    version: str = "",
) -> None:
    """Do as serve_trees does, for a `parse` that returns an Arc, or the like tuple, for each word."""

    def parse_batch(sentences: list[Sentence]) -> list[str | None]:
        if batch:
            parses = cast(Callable[[list[Sentence]], Iterable[Arcs]], parse)(sentences)
        else:
            parses = [cast(Callable[[list[str], list[str]], Arcs], parse)(*sentence) for sentence in sentences]
        return [in_brackets(sentence.words, arcs) for sentence, arcs in zip(sentences, parses, strict=True)]

    serve_trees(
        parse_batch,
        batch=batch or 1,
        ignores_tags=ignores_tags,
        tags=tags,
        tag_column=tag_column,
        name=name,
        version=version,
        dependencies=True,
    )


ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "\N{NO-BREAK SPACE}"})


def in_brackets(words: list[str], arcs: Arcs) -> str | None:
    """Give each word a bracket that is labelled HEAD:RELATION."""
    if arcs is None:
        return None
    given = [Arc(*arc) for arc in arcs]
    if len(given) != len(words):
        raise ValueError(f"parse must return an arc for each of the {len(words)} words, and not {len(given)}")
    escaped = (
        [text.translate(ESCAPES) for text in (f"{arc.head}:{arc.relation or '_'}", arc.tag or "_", word)]
        for arc, word in zip(given, words, strict=True)
    )
    return "(TOP " + " ".join(f"({label} ({tag} {word}))" for label, tag, word in escaped) + ")"


def checked(tree: object) -> str | None:
    if tree is not None and not isinstance(tree, str):
        raise TypeError(f"parse must return a tree in brackets, such as str(tree), and not a {type(tree).__name__}")
    return tree
