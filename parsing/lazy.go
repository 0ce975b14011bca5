package parsing

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/parsing/internal/beam"
)

// ErrDamaged matches the error for a scorer that a model's file lists, and that cannot be read from it.
var ErrDamaged = errors.New("the model is damaged")

type damagedError struct{ error }

func (e damagedError) Is(target error) bool { return target == ErrDamaged }
func (e damagedError) Unwrap() error        { return e.error }

// A lazyScorer reads a scorer from the model's file, the first time that it is called.
// Its result is nil for a scorer that does not work in the beam search.
type lazyScorer func() (beam.Model, error)

// ReadLazily is Read, but leaves each scorer unread until a parser needs it. Damage to
// a scorer is so reported later, if at all. Errors start with the file's name.
// Any calibrations that are given stand in for the file's own.
func ReadLazily(name string, data []byte, calibrations ...Calibration) (*Model, error) {
	m, err := open(name+": ", data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(calibrations) > 0 {
		m.info.Calibrations, m.amended = calibrations, true
	}
	return m, nil
}

// ReadAll reads every scorer that is still unread, and so finds any damage.
func (m *Model) ReadAll() error { return m.readScorers(slices.Collect(maps.Keys(m.scorers))...) }

// lazily returns a component's reader. Its errors start with prefix.
func (m *Model) lazily(prefix string, component Component) lazyScorer {
	return sync.OnceValues(func() (beam.Model, error) {
		scorer, err := scorerNamed(component.Name).read(m, component)
		if err != nil {
			return nil, damagedError{fmt.Errorf("%s%w", prefix, err)}
		}
		return scorer, nil
	})
}

// readScorers reads those of some scorers that the model has, side by side.
func (m *Model) readScorers(names ...string) error {
	var group errgroup.Group
	for _, name := range names {
		if read := m.scorers[name]; read != nil {
			group.Go(func() error {
				_, err := read()
				return err
			})
		}
	}
	return group.Wait()
}

// scorer returns nil if the model lacks the scorer, or if readScorers would return an error for it.
func (m *Model) scorer(name string) beam.Model {
	if m.scorers[name] == nil {
		return nil
	}
	scorer, _ := m.scorers[name]()
	return scorer
}
