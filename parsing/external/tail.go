package external

import (
	"strings"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

const (
	tailBytes = 600
	tailLines = 3 // as many as Python's last frame and its exception take
)

// A tail keeps the end of what a program writes to its standard error.
type tail struct {
	mutex sync.Mutex
	text  []byte
}

func (t *tail) Write(text []byte) (int, error) {
	t.add(text)
	return len(text), nil
}

func (t *tail) add(text []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, text[max(0, len(text)-tailBytes):]...)
	t.text = t.text[max(0, len(t.text)-tailBytes):]
}

// String returns the last few lines as one, which is safe to show on a terminal.
func (t *tail) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(t.text), "")) {
		// A line of carets points at the one above, and means nothing beside it.
		if strings.Trim(line, " \t\r\n^~") != "" {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return prose.Visible(strings.Join(lines[max(0, len(lines)-tailLines):], " | "))
}
