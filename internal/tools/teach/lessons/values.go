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
	"strings"

	"github.com/expr-lang/expr/builtin"

	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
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
	"linearizations": {pane.LinearizationsPane, "linearizations"},
	"reranker":       {pane.RerankerPane, "linearizations"},
	"errors":         {pane.ErrorsPane, "errors"},
	"nbest":          {pane.NBestPane, "parses"},
	"sentences":      {pane.SentencesPane, "sentences"},
	"timeline":       {pane: pane.TimelinePane},
	"tree":           {pane: pane.TreePane},
	"reference":      {pane: pane.ReferencePane},
	"why":            {pane: pane.WhyPane},
	"summary":        {pane: pane.SummaryPane},
}

// selections name the selected row of a source that is a list.
var selections = map[string]string{"hypothesis": "beam", "action": "actions", "feature": "features"}

// wordsName names the open sentence's words, which the status's JSON leaves out.
const wordsName = "words"

// valueNames lists the names that a page gets from the debugger.
func valueNames() []string {
	names := slices.AppendSeq([]string{wordsName, updatesName, systemsName}, maps.Keys(sources))
	names = slices.AppendSeq(names, maps.Keys(selections))
	slices.Sort(names)
	return names
}

func isFunction(name string) bool {
	_, isLanguage := builtin.Index[name]
	return isLanguage || functions[name] != nil
}

// evaluate works a value out from what the session shows now.
func (p *Player) evaluate(ctx context.Context, e *expression) (any, error) {
	values := map[string]any{}
	for _, name := range e.names {
		var err error
		if value, named := p.named[name]; named {
			values[name] = value
		} else if slices.Contains(valueNames(), name) {
			values[name], err = p.valueOf(ctx, name)
		}
		if err != nil {
			return nil, e.fault(err)
		}
	}
	return e.run(ctx, values)
}

// valueOf returns the value of one of the valueNames.
func (p *Player) valueOf(ctx context.Context, name string) (any, error) {
	switch name {
	case updatesName:
		return p.updates(ctx)
	case systemsName:
		return p.derivations()
	}
	return p.look(ctx, name)
}

// look returns a value that comes from a pane or from the status.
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
		return trees.Words(output.Status.Tokens), nil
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
