package experiment

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/tools/study/contrast"
)

// A page is Markdown in the making.
type page struct{ strings.Builder }

func (p *page) section(title, about string) { fmt.Fprintf(p, "\n## %s\n\n%s\n", title, about) }

func (p *page) head(columns ...string) {
	p.WriteString("\n")
	p.line(columns...)
	p.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (p *page) line(cells ...string) { fmt.Fprintf(p, "| %s |\n", strings.Join(cells, " | ")) }

func fixed(x float64) string { return fmt.Sprintf("%.2f", x) }

func share(part, whole int) string {
	return fmt.Sprintf("%s (%.1f%%)", prose.Number(part), 100*float64(part)/float64(max(1, whole)))
}

func (r *results) markdown() string {
	p := &page{}
	fmt.Fprintf(p, "# Results\n\nOn test (%s), with %s tags. χ² is McNemar's, over gold brackets, and the interval is a paired bootstrap's. Both are against the perceptron.\n",
		r.Settings["test"], r.Settings["tags"])
	var single, several []scores
	for _, s := range r.of(joint) {
		if s.row.networks.count() == 1 {
			single = append(single, s)
		} else {
			several = append(several, s)
		}
	}
	r.writeScores(p, "Ma et al., Table 2", "One RNN in the perceptron's beam.", single)
	for _, table := range []struct {
		title, about string
		rows         []scores
	}{
		{"Ma et al., Table 4", "The perceptron's 16 best parses, reranked.", r.of(reranked)},
		{"Ma et al., Table 5", "Several RNNs in the beam.", several},
		{"An RNN alone", "The same beam, with no perceptron.", r.of(alone)},
		{"Henderson, Table 1", "The left-corner parser, by its vocabulary's threshold. The sequential one's only recurrent input is the previous step.", r.of(leftCorner)},
	} {
		if len(table.rows) > 0 {
			r.writeScores(p, table.title, table.about, table.rows)
		}
	}
	if r.Figure != nil {
		r.Figure.write(p)
		r.writePatterns(p)
	}
	r.Counts.write(p)
	return p.String()
}

func (r *results) writeScores(p *page, title, about string, rows []scores) {
	p.section(title, about)
	p.head("Model", "LR", "LP", "F1", "Gain (95% interval)", "χ²", "p", "λ")
	first := r.Rows[0]
	p.line(first.Name, fixed(first.Recall), fixed(first.Precision), fixed(first.F1), "", "", "", "")
	for _, s := range rows {
		var lambdas []string
		for _, name := range slices.Sorted(maps.Keys(s.Lambdas)) {
			lambdas = append(lambdas, fmt.Sprintf("%s %g", name, s.Lambdas[name]))
		}
		pValue := "< 0.001"
		if s.McNemar.P >= 0.001 {
			pValue = fmt.Sprintf("%.3f", s.McNemar.P)
		}
		gain := fmt.Sprintf("%+.2f (%+.2f to %+.2f)", s.Bootstrap.F1, s.Bootstrap.Low, s.Bootstrap.High)
		p.line(s.Name, fixed(s.Recall), fixed(s.Precision), fixed(s.F1), gain, fixed(s.McNemar.Statistic), pValue, strings.Join(lambdas, ", "))
	}
}

func (f *figure) write(p *page) {
	p.section("Ma et al., Fig. 3", "F1 less the perceptron's, on spans with a word seen under five times in training.\n\n![F1 gain by span length]("+figureFile+")")
	p.head("Words", "Gold brackets", "Perceptron's F1", f.Alone.Name, f.Joint.Name)
	gain := func(row contrast.SpanRow) string { return fmt.Sprintf("%+.2f", row.F1) }
	for i, row := range f.Alone.Spans {
		p.line(row.Name, prose.Number(row.A.Gold), fixed(row.A.F1), gain(row), gain(f.Joint.Spans[i]))
	}
}

func (r *results) writePatterns(p *page) {
	rnn, joint := r.Figure.Alone.Name, r.Figure.Joint.Name
	p.section("Ma et al., Table 3", "Gold spans with a rare word, in bold, whose top label only one of the perceptron and the RNN has right.")
	p.head("Words", "Right in", "Spans", "Also right in "+joint)
	var examples []example
	for _, pattern := range r.Examples {
		length, right := fmt.Sprintf("up to %d", longestShort), baselineName
		if pattern.Long {
			length = fmt.Sprintf("%d or more", shortestLong)
		}
		if pattern.RNNRight {
			right = rnn
		}
		p.line(length, right, prose.Number(pattern.Spans), share(pattern.JointRight, pattern.Spans))
		examples = append(examples, pattern.Examples...)
	}
	if len(examples) > 0 {
		p.head("Sentence", "Span", baselineName, rnn, joint, "Gold")
	}
	for _, x := range examples {
		words := make([]string, len(x.Words))
		for i, word := range x.Words {
			if words[i] = escape(word); x.Rare[i] {
				words[i] = "**" + words[i] + "**"
			}
		}
		p.line(fmt.Sprint(x.Sentence), strings.Join(words, " "), escape(x.Baseline), escape(x.RNN), escape(x.Joint), escape(x.Gold))
	}
}

var markup = regexp.MustCompile(`[[:punct:]]`)

func escape(text string) string { return markup.ReplaceAllString(text, `\$0`) }

func (c counts) write(p *page) {
	p.section("Ma et al., §5.2", "Counts on the gold trees of test.")
	p.head("Linearization", "Tokens", "Distinct tokens", "Waits")
	nbTokens := 0
	for _, s := range c.Sequences {
		p.line(string(s.Linearization), prose.Number(s.Tokens), prose.Number(s.Vocabulary), prose.Number(s.Waits))
		if s.Linearization == "nb" {
			nbTokens = s.Tokens
		}
	}
	fmt.Fprintf(p, "\nOf nb's tokens, %s come late: they join three or more children.\n", share(c.Delayed, nbTokens))
	fmt.Fprintf(p, "Of %s, %s were never seen in training, and %s under five times.\n", prose.Count(c.Words, "word"), share(c.Unknown, c.Words), share(c.Rare, c.Words))
}
