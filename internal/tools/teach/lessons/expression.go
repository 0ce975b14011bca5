package lessons

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// The limits on one expression. A lesson may come from anyone, and must not hang the terminal or fill the memory.
const (
	mostSteps    = 1_000_000 // turns of a loop, and items of the lists that it makes
	mostTime     = 10 * time.Second
	mostDecimals = 20
)

// spendName is a function that the compiler calls, by a name that no lesson can spell.
const spendName = "spend steps"

// functions are those that lessons have besides the expression language's own.
var functions = map[string]any{
	"fixed":  fixed,
	"signed": func(x any) string { return fmt.Sprintf("%+.2f", asFloat(x)) },
	"exp":    func(x any) float64 { return math.Exp(asFloat(x)) },
}

func fixed(x, decimals any) (string, error) {
	if !(asFloat(decimals) <= mostDecimals) {
		return "", fmt.Errorf("fixed takes at most %d decimals", mostDecimals)
	}
	return strconv.FormatFloat(asFloat(x), 'f', int(asFloat(decimals)), 64), nil
}

// withIntegers returns a value in which whole numbers are ints. JSON has only floats, which % and take refuse.
func withIntegers(value any) any {
	const largest = 1 << 31
	switch value := value.(type) {
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < largest {
			return int(value)
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = withIntegers(item)
		}
		return list
	case map[string]any:
		record := make(map[string]any, len(value))
		for name, field := range value {
			record[name] = withIntegers(field)
		}
		return record
	}
	return value
}

// asFloat returns either kind of number as a float. Anything else is NaN.
func asFloat(x any) float64 {
	switch x := x.(type) {
	case int:
		return float64(x)
	case float64:
		return x
	}
	return math.NaN()
}

// An expression is a value to work out when its page opens.
type expression struct {
	line     int
	text     string
	program  *vm.Program
	names    []string // that it reads
	declared []string // by its own let
}

func (r *reader) expression(text string, line int) (*expression, error) {
	e := &expression{line: line, text: strings.TrimSpace(strings.ReplaceAll(text, "\n", " "))}
	var err error
	if e.program, err = expr.Compile(e.text, expr.Patch(e)); err != nil {
		return nil, r.errorAt(line, e.fault(err))
	}
	isKnown := func(name string) bool {
		return isFunction(name) || r.named[name] || slices.Contains(valueNames(), name)
	}
	e.names = slices.DeleteFunc(e.names, func(name string) bool { return slices.Contains(e.declared, name) && !isKnown(name) })
	for _, name := range e.names {
		if !isKnown(name) {
			known := append(valueNames(), "those that a @let above has given")
			return nil, r.errorAt(line, fmt.Errorf("nothing is called %.40s; the names are %s", name, prose.List(known)))
		}
	}
	return e, nil
}

// Visit collects the names, and has every loop and every new list or record count against the limit.
func (e *expression) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if !slices.Contains(e.names, n.Value) {
			e.names = append(e.names, n.Value)
		}
	case *ast.VariableDeclaratorNode:
		e.declared = append(e.declared, n.Name)
	case *ast.PredicateNode:
		n.Node = call(spendName, n.Node)
	case *ast.ArrayNode, *ast.MapNode:
		*node = call(spendName, n)
	}
}

func call(name string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: arguments}
}

// fault returns an error of the expression language in one line.
func (e *expression) fault(err error) error {
	if located, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(located.Message)
	}
	return fmt.Errorf("in %.80q: %w", e.text, err)
}

// A budget is the steps that an expression has left.
type budget struct {
	ctx   context.Context
	steps int
}

var (
	errTooManySteps = fmt.Errorf("it takes more than the limit of %s steps", prose.Number(mostSteps))
	errTooSlow      = fmt.Errorf("it takes longer than the limit of %v", mostTime)
)

// spend charges for a value and all that it holds, and passes it on.
func (b *budget) spend(value any) (any, error) {
	if b.charge(reflect.ValueOf(value)); b.steps < 0 {
		return nil, errTooManySteps
	}
	return value, context.Cause(b.ctx)
}

func (b *budget) charge(value reflect.Value) {
	const bytesInAStep = 16
	if b.steps--; value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	switch value.Kind() {
	case reflect.String:
		b.steps -= value.Len() / bytesInAStep
	case reflect.Slice, reflect.Map:
		for _, item := range value.Seq2() {
			if b.charge(item); b.steps < 0 {
				return
			}
		}
	default:
	}
}

// run works an expression out from the values of its names. It returns as soon as ctx ends,
// even if one of the language's own functions is still at work.
func (e *expression) run(ctx context.Context, values map[string]any) (any, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, mostTime, errTooSlow)
	defer cancel()
	known := maps.Clone(functions)
	for name, value := range values {
		known[name] = withIntegers(value)
	}
	known[spendName] = (&budget{ctx, mostSteps}).spend

	var value any
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = expr.Run(e.program, known)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, e.fault(context.Cause(ctx))
	case err := <-done:
		if number, ok := value.(float64); err == nil && (value == nil || value == "NaN" || ok && math.IsNaN(number)) {
			err = errors.New("there is no such value here")
		}
		if err != nil {
			return nil, e.fault(err)
		}
		return value, nil
	}
}
