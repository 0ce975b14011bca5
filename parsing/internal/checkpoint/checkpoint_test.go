package checkpoint

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func TestOnce(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct {
		store              Store
		recipe, work, want string
	}{
		{Store{Dir: dir}, "a", "first", "first"},
		{Store{Dir: dir}, "a", "second", "first"},
		{Store{Dir: dir}, "b", "third", "third"},
		{Store{Dir: ""}, "a", "fifth", "fifth"},
		{Store{Dir: dir}, "a", "sixth", "first"},
	} {
		got, err := step.store.File("task", step.recipe).Once(func() ([]byte, error) { return []byte(step.work), nil })
		if err != nil || string(got) != step.want {
			t.Errorf("%+v: got %q, %v", step, got, err)
		}
	}
}

type failingState struct{}

func (failingState) WriteTo(io.Writer) (int64, error) { return 0, errors.New("no state") }

func TestAFailedSaveKeepsTheLastCheckpoint(t *testing.T) {
	file := Store{Dir: t.TempDir()}.File("task", "")
	if err := file.Save(strings.NewReader("pass 1")); err != nil {
		t.Fatal(err)
	}
	if err := file.Save(failingState{}); err == nil {
		t.Error("the failure was not reported")
	}
	if got, err := file.Once(nil); err != nil || string(got) != "pass 1" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestADamagedCheckpointIsNamed(t *testing.T) {
	file := Store{Dir: t.TempDir()}.File("task", "")
	if err := errors.Join(file.Save(strings.NewReader("pass 1")), os.Truncate(file.path, 40)); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Once(nil); err == nil || !strings.HasPrefix(err.Error(), file.path+": the checkpoint is damaged") {
		t.Errorf("got %v", err)
	}
}
