"""These build small Stanza models with random weights, which go down stranger paths than trained ones do."""

import json
from pathlib import Path

import pytest

pytest.importorskip("stanza")

import torch
from stanza.models import constituency_parser
from stanza.models.common.foundation_cache import FoundationCache
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.constituency import parser_training, tree_reader
from stanza.models.constituency.ensemble import EnsembleTrainer

TREES = """
(ROOT (S (NP (DT The) (NN dog)) (VP (VBD saw) (NP (DT a) (NN cat))) (. .)))
(ROOT (S (NP (NNS Owls)) (VP (VBP hunt) (PP (IN at) (NP (NN night))))))
(ROOT (NP (NP (NNS Owls)) (PRN (-LRB- -LRB-) (NP (NNS birds)) (-RRB- -RRB-))))
(ROOT (S (VP (VB Go))))
"""


def make_model(folder: Path, *flags: str, text: str = TREES):
    words = ["the", "a", "owls"]
    vocab = PretrainedWordVocab(words)
    torch.manual_seed(1)
    Pretrain(vocab=vocab, emb=torch.randn(len(vocab), 4)).save(str(folder / "vectors.pt"))
    args = constituency_parser.parse_args(
        [
            *("--wordvec_pretrain_file", str(folder / "vectors.pt"), "--save_dir", str(folder), "--shorthand", "en_x"),
            *("--hidden_size", "16", "--no_multistage", "--no_retag", "--cpu", *flags),
        ]
    )
    trees = tree_reader.read_trees(text)
    trainer, *_ = parser_training.build_trainer(args, trees, trees, [], FoundationCache(), None)
    trainer.save(str(folder / "model.pt"), save_optimizer=False)
    return trainer.model, ["-m", "beamscope.stanza", str(folder / "model.pt")]


def own_trees(model, text=TREES):
    sentences = [
        [(leaf.children[0].label, leaf.label) for leaf in tree.yield_preterminals()]
        for tree in tree_reader.read_trees(text)
    ]
    return [str(tree).replace("(ROOT", "(TOP") for tree in model.parse_tagged_words(sentences, 1)]


@pytest.mark.parametrize("scheme", ["IN_ORDER", "TOP_DOWN"])
def test_a_beam_of_one_gives_stanzas_own_trees(beamscope, tmp_path, scheme):
    model, program = make_model(tmp_path, "--transition_scheme", scheme)
    done = beamscope(program, "parse", "--beam", "1", text=TREES)
    assert done.stdout.splitlines() == own_trees(model), done.stderr


def test_why_has_influence_and_precedents(beamscope, tmp_path):
    _, program = make_model(tmp_path)
    bank = tmp_path / "bank.mrg"
    bank.write_text("(ROOT (S (VP (VB Go))))")  # one word, since random weights make many mistakes
    done = beamscope(program, "errors", str(bank), "--train", str(bank), "--explain", "--json")
    assert done.returncode == 0, done.stderr
    explained = [json.loads(line) for line in done.stdout.splitlines()]
    assert any(word["tag_delta"] != 0 for why in explained for word in why.get("influence", []))
    assert any(why.get("precedents") for why in explained)


OTHER_SCHEMES = ["TOP_DOWN_COMPOUND", "TOP_DOWN_UNARY", "IN_ORDER_COMPOUND", "IN_ORDER_UNARY"]


@pytest.mark.parametrize("flags", [*(("--transition_scheme", scheme) for scheme in OTHER_SCHEMES), ("--reversed",)])
def test_another_kind_of_model_gives_its_own_trees(beamscope, tmp_path, flags):
    text = TREES.replace("(ROOT (S (VP (VB Go))))", "")  # which TOP_DOWN_UNARY cannot derive
    model, program = make_model(tmp_path, *flags, text=text)
    done = beamscope(program, "parse", text=text)
    assert done.stdout.splitlines() == own_trees(model, text), done.stderr


def test_an_ensemble_gives_its_own_trees(beamscope, tmp_path):
    _, program = make_model(tmp_path)
    ensemble = EnsembleTrainer.from_files({"device": "cpu"}, [program[-1]] * 2)
    ensemble.save(program[-1], save_optimizer=False)
    done = beamscope(program, "parse", text=TREES)
    assert done.stdout.splitlines() == own_trees(ensemble.model), done.stderr


def test_a_model_of_upos_gets_that_column_and_no_penn_tags(beamscope, tmp_path):
    _, program = make_model(tmp_path, text="(ROOT (S (NP (NOUN Owls)) (VP (VERB hunt))))")
    conllu = "1\tOwls\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\thunt\t_\tVERB\tVBP\t_\t0\troot\t_\t_\n"
    assert "(NOUN Owls)" in beamscope(program, "parse", text=conllu).stdout
    refused = beamscope(program, "parse", text="Owls hunt.")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "UPOS" in refused.stderr
