package lessons

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
)

// A source is where a name's value comes from: the JSON of a pane, or one field of it.
type source struct {
	pane  pane.Name // empty for the status
	field string
}

var sources = map[string]source{
	"status":         {},
	"stack":          {pane.StackPane, "stack"},
	"queue":          {pane.QueuePane, "queue"},
	"beam":           {pane.BeamPane, "hypotheses"},
	"actions":        {pane.ActionsPane, "candidates"},
	"features":       {pane.FeaturesPane, "features"},
	"linearizations": {pane.ReadingsPane, "linearizations"},
	"reranker":       {pane.RerankerPane, "linearizations"},
	"errors":         {pane.ErrorsPane, "errors"},
	"nbest":          {pane.NBestPane, "parses"},
	"sentences":      {pane.SentencesPane, "sentences"},
	"timeline":       {pane: pane.TimelinePane},
	"tree":           {pane: pane.TreePane},
	"reference":      {pane: pane.ReferencePane},
	"why":            {pane: pane.VerdictPane},
	"summary":        {pane: pane.SummaryPane},
}

// selections name the selected row of a source that is a list.
var selections = map[string]string{"hypothesis": "beam", "action": "actions", "feature": "features"}

// wordsName names the open sentence's words, which the status's JSON leaves out.
const wordsName = "words"

// functions are those that lessons have besides the expression language's own.
var functions = map[string]any{
	"fixed":  func(x any, decimals int) string { return strconv.FormatFloat(asFloat(x), 'f', decimals, 64) },
	"signed": func(x any) string { return fmt.Sprintf("%+.2f", asFloat(x)) },
	"exp":    func(x any) float64 { return math.Exp(asFloat(x)) },
}

// asFloat returns a number, since JSON has only floats but len gives an int. Anything else is NaN.
func asFloat(x any) float64 {
	switch x := x.(type) {
	case int:
		return float64(x)
	case float64:
		return x
	}
	return math.NaN()
}

// valueNames lists the names that a page gets from the debugger.
func valueNames() []string {
	names := slices.AppendSeq(slices.AppendSeq([]string{wordsName, updatesName}, maps.Keys(sources)), maps.Keys(selections))
	slices.Sort(names)
	return names
}

func isBuiltIn(name string) bool {
	_, isLanguage := builtin.Index[name]
	return isLanguage || functions[name] != nil || slices.Contains(valueNames(), name)
}

// An expression is a value to work out when its page opens.
type expression struct {
	line    int
	text    string
	program *vm.Program
	names   []string // that it reads
}

// Visit collects the names.
func (e *expression) Visit(node *ast.Node) {
	if name, ok := (*node).(*ast.IdentifierNode); ok && !slices.Contains(e.names, name.Value) {
		e.names = append(e.names, name.Value)
	}
}

func (r *reader) expression(text string, line int) (*expression, error) {
	e := &expression{line: line, text: strings.Join(strings.Fields(text), " ")}
	var err error
	if e.program, err = expr.Compile(e.text, expr.Patch(e)); err != nil {
		return nil, r.errorAt(line, e.fault(err))
	}
	for _, name := range e.names {
		if !isBuiltIn(name) && !r.named[name] {
			known := append(valueNames(), "those that a @let above has given")
			return nil, r.errorAt(line, fmt.Errorf("nothing is called %.40s; the names are %s", name, prose.List(known)))
		}
	}
	return e, nil
}

// fault returns an error of the expression language in one line.
func (e *expression) fault(err error) error {
	if located, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(located.Message)
	}
	return fmt.Errorf("in %.80q: %w", e.text, err)
}

// evaluate works a value out from what the session shows now.
func (p *Player) evaluate(ctx context.Context, e *expression) (any, error) {
	known := maps.Clone(functions)
	for _, name := range e.names {
		var err error
		if value, named := p.named[name]; named {
			known[name] = value
		} else if name == updatesName {
			known[name], err = p.updates(ctx)
		} else if slices.Contains(valueNames(), name) {
			known[name], err = p.look(ctx, name)
		}
		if err != nil {
			return nil, e.fault(err)
		}
	}
	value, err := expr.Run(e.program, known)
	if number, ok := value.(float64); err == nil && (value == nil || value == "NaN" || ok && math.IsNaN(number)) {
		err = errors.New("there is no such value here")
	}
	if err != nil {
		return nil, e.fault(err)
	}
	return value, nil
}

// look returns the value of a built-in name.
func (p *Player) look(ctx context.Context, name string) (any, error) {
	from, command := sources[cmp.Or(selections[name], name)], ""
	if from.pane != "" {
		command = "show " + string(from.pane)
	}
	output, err := p.session.RunScripted(ctx, command)
	switch {
	case err != nil:
		return nil, err
	case name == wordsName:
		var words []string
		for _, token := range output.Status.Tokens {
			words = append(words, token.Word)
		}
		return words, nil
	case from.pane == "":
		output.Content = output.Status
	}
	var fields map[string]any
	data, err := json.Marshal(output.Content)
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	rows, _ := fields[from.field].([]any)
	switch list, _ := output.Content.(interface{ Selection() int }); {
	case from.field == "":
		return fields, err
	case selections[name] == "":
		return rows, err
	case list != nil && list.Selection() >= 0 && list.Selection() < len(rows):
		return rows[list.Selection()], err
	}
	return nil, errors.New("no row is selected")
}

// spell writes a value as the panes would: a whole number plainly, and any other to two decimals.
func spell(value any) (string, error) {
	switch value := value.(type) {
	case float64:
		if value == math.Trunc(value) {
			return fmt.Sprintf("%.0f", value), nil
		}
		return strings.Replace(fmt.Sprintf("%.2f", value), "-0.00", "0.00", 1), nil
	case string, int, bool:
		return fmt.Sprint(value), nil
	case []string:
		return strings.Join(value, " "), nil
	}
	return "", errors.New("this is a list or a record; show one field of it, or join it")
}
