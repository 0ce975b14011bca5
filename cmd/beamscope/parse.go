package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/linearize"
)

type parseCommand struct {
	decode decodeFlags
	read   readFlags
	input  input.Format
	output form
	nbest  int
}

var inputFormats = []input.Format{input.Auto, input.Text, input.Lines, input.Tokens, input.Tagged, input.CoNLLU, input.Trees}

func newParse() *cobra.Command {
	c := &parseCommand{input: input.Auto, output: formBrackets}
	cmd := &cobra.Command{
		Use:   "parse [FILE]",
		Short: "Parse sentences",
		Long: `Parse writes a tree for each sentence, in order, as soon as it has one.

The input is running prose (text), a sentence a line (lines), words with spaces
between (tokens), word/TAG (tagged), CoNLL-U, or a treebank (trees). Auto finds
the last three, and takes anything else as prose. With lines, tokens and tagged,
an empty line gets an empty line, so that line n answers line n.

A treebank is tagged as the model was trained, and other input keeps the tags
that it has. A sentence past a limit gets a flat tree; the others are still
parsed, and the exit status is 1.

A dependency parser, such as --model english-ud, writes CoNLL-U. Given CoNLL-U,
it keeps every line, and changes only the columns UPOS, HEAD and DEPREL.

An n-best list comes from the final beam, so it may be shorter than N. An empty
line ends each list, but in JSON each parse has a rank.

--rerank reorders the 16 best parses by their scores plus λ times an RNN's
log-probability for the whole tree. As the reranker, bo1 leaves the beam, unless
--scorers names it.

--confidence adds "brackets" to the JSON: each phrase's label, start and end, and
the chance that it is right. Positions count from 0, and the end is left out.

--output surprisal runs the left-corner parser, and writes a table with tabs
between its columns: each word's surprisal in bits, given only the words before
it, and whether training never had the word.

The fastest way to parse many sentences is --scorers bo1 --beam 1.`,
		Example: `  echo 'John has a dog.' | beamscope parse --output tree
  beamscope parse --input lines --output json sentences.txt
  beamscope parse --model my.model --scorers perceptron test.mrg > parsed.mrg
  echo 'I saw the man with a telescope.' | beamscope parse --nbest 3
  echo 'The horse raced past the barn fell.' | beamscope parse --output surprisal
  beamscope parse --model my.model --rerank td test.mrg`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	choiceFlag(cmd, &c.input, "input", "the input's format", inputFormats...)
	choiceFlag(cmd, &c.output, "output", "the output's form", append(slices.Clip(parseForms), formSurprisal)...)
	countFlag(cmd, &c.nbest, "nbest", "write up to N distinct trees for each sentence, best first")
	rerankFlag(cmd, &c.decode.chosen, "rerank the 16 best parses with an RNN")
	cmd.Flags().BoolVar(&c.decode.chosen.Confidence, "confidence", false, "with --output json, give the chance that each bracket is right")
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *parseCommand) run(cmd *cobra.Command, args []string) error {
	path, warn := fileOrStdin(args), newProgress(cmd).warn
	if err := c.settleOutput(cmd); err != nil {
		return err
	}
	model, parser, err := c.decode.parser(warn)
	if err != nil {
		return err
	}
	if c.output == formCoNLLU && !model.BuildsArcs() {
		return usagef("--output conllu needs a dependency parser, such as --model english-ud")
	} else if c.output == formBrackets && model.BuildsArcs() && !cmd.Flag("output").Changed && c.nbest == 0 {
		c.output = formCoNLLU
	}
	warnOfUntunedReranker(parser, warn)
	if c.decode.chosen.Confidence {
		warnIfUncalibrated(model, parser, warn)
	}
	allowGarbage()
	warnOfInput := func(note string) { warn(textfile.Name(path) + ": " + note) }
	options := model.Reading(c.read.inputOptions())
	options.Format, options.Note, options.CutLarge = c.input, warnOfInput, true
	linearizer, err := linearize.For(model, parser.Options().Parser)
	if err != nil {
		return err
	}
	writer := treeWriter{out: cmd.OutOrStdout(), form: c.output, linearizer: linearizer, ranked: c.nbest > 0}
	refused, sentences := 0, 0
	for parsed, err := range parser.ParseAll(cmd.Context(), input.Read(path, options), c.nbest, warnOfInput) {
		if err != nil {
			return err
		}
		if sentences++; parsed.Refused != nil {
			refused++
			warn(fmt.Sprintf("%s: %v", place(path, parsed), parsed.Refused))
		}
		if err := writer.write(parsed); err != nil {
			return err
		}
	}
	if sentences == 0 {
		warnOfInput("there are no sentences in it")
	}
	if refused > 0 {
		return fmt.Errorf("%s got a flat tree in place of a parse", prose.Count(refused, "sentence"))
	}
	return nil
}

// settleOutput fits the output's form and the parser's options to each other.
func (c *parseCommand) settleOutput(cmd *cobra.Command) error {
	chosen := &c.decode.chosen
	if c.output == formCoNLLU && c.nbest > 0 {
		return usagef("CoNLL-U has one tree for a sentence; with --nbest, use --output brackets or json")
	} else if c.output == formCoNLLU && c.decode.external.program == nil {
		c.decode.model = cmp.Or(c.decode.model, parsing.UDName)
	}
	if chosen.Confidence && !cmd.Flag("output").Changed {
		c.output = formJSON
	} else if chosen.Confidence && c.output != formJSON {
		return usagef("--confidence needs --output json")
	}
	if chosen.Surprisal = c.output == formJSON || c.output == formSurprisal; c.output != formSurprisal {
		return nil
	}
	if chosen.Parser = cmp.Or(chosen.Parser, parsing.LeftCorner); chosen.Parser != parsing.LeftCorner {
		return usagef("only the left-corner parser gives surprisal; leave out --parser")
	}
	for _, flag := range []string{"nbest", "rerank", "external"} {
		if cmd.Flag(flag).Changed {
			return usagef("--%s and --output surprisal cannot go together", flag)
		}
	}
	return nil
}

// place says where a sentence is: by line, or in a treebank by number.
func place(path string, s parsing.Parsed) string {
	if s.Gold != nil {
		return fmt.Sprintf("%s: sentence %d", textfile.Name(path), s.Number)
	}
	return fmt.Sprintf("%s:%d", textfile.Name(path), s.Line)
}
