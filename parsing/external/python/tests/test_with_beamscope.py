import json

import pytest

TOY = ["-m", "beamscope.toy"]

NOISY = """
print("before the import", end="", flush=True)
import os, sys
from beamscope import serve
from beamscope.toy import Toy

class Noisy(Toy):
    def score(self, state):
        print("a stray print")
        os.write(1, b"and one from C\\n")
        assert sys.stdin.read() == ""
        return super().score(state)

serve(Noisy())
"""

BROKEN = """
from beamscope import serve
from beamscope.toy import Toy

class Broken(Toy):
    def score(self, state):
        return {"shift": %s}

serve(Broken())
"""


def test_the_toy_parses_a_simple_sentence(beamscope):
    done = beamscope(TOY, "parse", text="The/DT dog/NN saw/VBD a/DT cat/NN\n")
    assert done.stdout == "(TOP (S (NP (DT The) (NN dog)) (VP (VBD saw) (NP (DT a) (NN cat)))))\n", done.stderr


def test_the_toy_takes_any_sentence(beamscope):
    sentences = ["x", '( ) " \\', "猫 が 🐈", "of " * 299 + "of"]
    done = beamscope(TOY, "parse", "--input", "tokens", "--output", "json", text="\n".join(sentences))
    assert [" ".join(json.loads(line)["words"]) for line in done.stdout.splitlines()] == sentences, done.stderr


def test_stray_prints_change_nothing(beamscope):
    quiet, noisy = (beamscope(args, "parse", text="Owls hunt mice.") for args in (TOY, ["-c", NOISY]))
    assert (noisy.returncode, noisy.stdout, noisy.stderr) == (0, quiet.stdout, "")


def test_an_exception_reaches_the_user(beamscope):
    done = beamscope(["-c", BROKEN % "1 / 0"], "parse", text="Owls hunt.")
    assert done.returncode == 1
    assert done.stderr.endswith("ZeroDivisionError: division by zero\n")


def test_nan_is_named(beamscope):
    done = beamscope(["-c", BROKEN % "float('nan')"], "parse", text="Owls hunt.")
    assert done.returncode == 1
    assert "sent NaN" in done.stderr


TREES = """
from beamscope import serve_trees

def parse(words, tags):
    return %s

serve_trees(%s)
"""
FLAT = """'(S ' + ' '.join(f'({tag} {word})' for word, tag in zip(words, tags)) + ')'"""


@pytest.mark.parametrize("served", ["parse", "lambda batch: [parse(*sentence) for sentence in batch], batch=3"])
def test_a_function_gives_trees_in_order(beamscope, served):
    done = beamscope(["-c", TREES % (FLAT, served)], "parse", text="".join(f"{n}/CD é/NN\n" for n in range(20)))
    assert done.stdout.splitlines() == [f"(TOP (S (CD {n}) (NN é)))" for n in range(20)], done.stderr


@pytest.mark.parametrize(
    ("tree", "message"),
    [("None", "a failed parse"), ("'(S (X a))'", "over other words"), ("words", "and not a list"), ("1 / 0", "Zero")],
)
def test_what_is_no_tree_of_the_words_is_named(beamscope, tree, message):
    done = beamscope(["-c", TREES % (tree, "parse")], "parse", text="Owls hunt.")
    assert done.returncode == 1
    assert message in done.stderr


CHAIN = """
from beamscope import serve_dependencies

serve_dependencies(lambda words, tags: [(i, "dep" if i else "root") for i in range(len(words))], ignores_tags=True)
"""


def test_dependencies_are_served(beamscope):
    done = beamscope(["-c", CHAIN], "parse", "--input", "tagged", text="(/PUNCT Owls/NOUN\n")
    rows = [line.split("\t") for line in done.stdout.splitlines() if line[:1].isdigit()]
    assert [(row[1], row[3], row[6], row[7]) for row in rows] == [
        ("(", "PUNCT", "0", "root"),
        ("Owls", "NOUN", "1", "dep"),
    ]
