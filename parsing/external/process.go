package external

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

const (
	longestLine = 64 << 20 // several times the scores of the widest beam
	mostChatter = 1 << 20  // bytes that a program may print before its greeting
	// grace is how long a program has to exit once one of its pipes has closed.
	grace = time.Second
)

// A process is one run of the program. One goroutine at a time may ask, and any may stop it.
type process struct {
	command       *exec.Cmd
	input, output *os.File // our ends of the pipes to it and from it
	lines         *bufio.Reader
	stderr        tail
	exited        chan struct{}
	timeout       time.Duration
	requests      int
}

// startProcess runs a command with no shell. Its errors follow the program's name.
func startProcess(words []string, timeout time.Duration) (p *process, err error) {
	p = &process{command: exec.Command(words[0], words[1:]...), exited: make(chan struct{}), timeout: timeout}
	stdin, input, inErr := os.Pipe()
	output, stdout, outErr := os.Pipe()
	defer closeAll(stdin, stdout) // the program has its own copies
	p.input, p.output, p.lines = input, output, bufio.NewReaderSize(output, 64<<10)
	p.command.Stdin, p.command.Stdout, p.command.Stderr = stdin, stdout, &p.stderr
	p.command.SysProcAttr, p.command.WaitDelay = isolation(), grace/4
	if err = errors.Join(inErr, outErr); err == nil {
		started := make(chan error)
		go p.run(started)
		err = <-started
	}
	if err != nil {
		closeAll(input, output)
		return nil, fmt.Errorf("could not be started: %s: %w", words[0], rootCause(err))
	}
	return p, nil
}

func (p *process) run(started chan<- error) {
	// Linux kills the program when the thread that started it ends, so that thread is kept.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.command.Start()
	if started <- err; err != nil {
		return
	}
	_ = p.command.Wait()    // ProcessState says how it ended
	kill(p.command.Process) // whatever it has left behind
	close(p.exited)
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe holds nothing back, and may be closed twice
	}
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// stop closes the program's input, and kills it unless it exits in time.
func (p *process) stop(patience time.Duration) {
	closeAll(p.input)
	if !p.exitsWithin(patience) {
		kill(p.command.Process)
		<-p.exited
	}
	closeAll(p.output)
}

func (p *process) exitsWithin(patience time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// ask sends a request and waits for its answer. Its errors follow the program's name.
func (p *process) ask(r request) (answer, error) {
	p.requests++
	r.ID = p.requests
	timer := time.AfterFunc(p.timeout, func() { p.stop(0) })
	line, err := p.exchange(r)
	switch inTime := timer.Stop(); {
	case !inTime:
		return answer{}, fmt.Errorf("timed out: it did not answer %q within %v (--external-timeout)", r.Kind, p.timeout)
	case errors.Is(err, errFlood):
		return answer{}, err
	case err != nil && p.exitsWithin(grace):
		return answer{}, fmt.Errorf("exited before it answered %q (%v)", r.Kind, p.command.ProcessState)
	case err != nil:
		return answer{}, fmt.Errorf("closed its input or output before it answered %q", r.Kind)
	}
	return readAnswer(line, r)
}

var errFlood = errors.New("floods its output, and gives no answer")

func (p *process) exchange(r request) ([]byte, error) {
	if err := json.NewEncoder(p.input).Encode(r); err != nil {
		return nil, err
	}
	// Libraries print as they load, before a program can stop them. That counts as standard error.
	for chatter := 0; chatter < mostChatter; {
		line, err := p.readLine()
		if err != nil || r.Kind != "hello" || bytes.Contains(line, []byte(`"protocol"`)) || bytes.HasPrefix(line, []byte(`{"id"`)) {
			return line, err
		}
		p.stderr.add(line)
		chatter += len(line)
	}
	return nil, errFlood
}

func (p *process) readLine() (line []byte, err error) {
	for len(line) < longestLine {
		piece, err := p.lines.ReadSlice('\n')
		if line = append(line, piece...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
	return nil, errFlood
}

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
