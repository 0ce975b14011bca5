//go:build unix

package export_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A browser is a tab of headless Chromium with no network, driven by the DevTools protocol over a pair of pipes.
type browser struct {
	t         *testing.T
	commands  *os.File
	replies   *bufio.Reader
	tab       string
	calls     int
	loads     int
	requested []string
}

type message struct {
	ID     int
	Method string
	Error  *struct{ Message string }
	Params struct {
		Request          struct{ URL string }
		ExceptionDetails json.RawMessage
	}
	Result struct {
		TargetID, SessionID string
		Result              struct{ Value []string }
	}
}

func startBrowser(t *testing.T) *browser {
	t.Helper()
	need(t, "chromium")
	theirIn, commands, err := os.Pipe()
	must(0, err)
	replies, theirOut, err := os.Pipe()
	must(0, err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute) // in case it hangs
	// Chromium's sandbox does not start in most containers.
	chromium := exec.CommandContext(ctx, "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--remote-debugging-pipe",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+t.TempDir())
	// Its output ends when its last process does, and only then can the folder go.
	chromium.ExtraFiles, chromium.Stderr, chromium.WaitDelay = []*os.File{theirIn, theirOut}, &strings.Builder{}, 10*time.Second
	must(0, errors.Join(chromium.Start(), theirIn.Close(), theirOut.Close()))
	t.Cleanup(func() {
		defer cancel()
		if err := errors.Join(commands.Close(), chromium.Wait(), replies.Close()); err != nil { // it quits with its pipe
			t.Error(err, chromium.Stderr)
		}
	})
	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", `"url": "about:blank"`).Result.TargetID
	b.tab = b.call("Target.attachToTarget", `"targetId": %q, "flatten": true`, target).Result.SessionID
	for _, domain := range []string{"Page", "Runtime", "Network"} {
		b.call(domain+".enable", "")
	}
	b.call("Network.emulateNetworkConditions", `"offline": true, "latency": 0, "downloadThroughput": 0, "uploadThroughput": 0`)
	return b
}

func (b *browser) call(method, params string, values ...any) message {
	b.t.Helper()
	b.calls++
	must(fmt.Fprintf(b.commands, `{"id": %d, "sessionId": %q, "method": %q, "params": {%s}}`+"\x00", b.calls, b.tab, method, fmt.Sprintf(params, values...)))
	for {
		if reply := b.receive(); reply.ID == b.calls {
			return reply
		}
	}
}

func (b *browser) receive() (m message) {
	b.t.Helper()
	data, err := b.replies.ReadBytes(0)
	if err == nil {
		err = json.Unmarshal(data[:len(data)-1], &m)
	}
	switch {
	case err != nil || m.Error != nil || m.Method == "Runtime.exceptionThrown":
		b.t.Fatalf("%v: %s", err, data)
	case m.Method == "Network.requestWillBeSent":
		b.requested = append(b.requested, m.Params.Request.URL)
	case m.Method == "Page.loadEventFired":
		b.loads++
	}
	return m
}

func (b *browser) open(url string) {
	b.requested, b.loads = nil, 0
	for b.call("Page.navigate", `"url": %q`, url); b.loads == 0; {
		b.receive()
	}
}

func (b *browser) press(keys ...string) {
	for _, key := range keys {
		b.call("Input.dispatchKeyEvent", `"type": "rawKeyDown", "key": %q`, key)
	}
}

// texts returns the text of each element that a CSS selector picks.
func (b *browser) texts(selector string) []string {
	return b.call("Runtime.evaluate", `"returnByValue": true, "expression": "[...document.querySelectorAll('%s')].map(e => e.textContent)"`, selector).Result.Result.Value
}

// decimals writes a number as the page does.
func decimals(format string, number float64) string {
	if number = math.Round(number*100) / 100; number == 0 {
		return "0.00"
	}
	return strings.ReplaceAll(fmt.Sprintf(format, number), "-", "−")
}

// agrees checks that the page shows what the debugger does after some commands.
func (b *browser) agrees(session *sessions.Session, commands ...string) {
	b.t.Helper()
	for _, command := range commands {
		must(session.Run(b.t.Context(), command))
	}
	screen := must(session.Screen())
	var stack, queue, scores []string
	var visit func([]*pane.Node)
	visit = func(nodes []*pane.Node) {
		for _, n := range nodes {
			stack = append(stack, n.Label+map[bool]string{true: "°"}[n.Head])
			if visit(n.Children); n.Word != "" {
				stack = append(stack, prose.Visible(n.Word))
			}
		}
	}
	visit(screen.Panes[pane.StackPane].(pane.Stack).Items)
	for _, word := range screen.Panes[pane.QueuePane].(pane.Queue).Words {
		queue = append(queue, prose.Visible(word.Word))
	}
	beam := screen.Panes[pane.BeamPane].(pane.Beam)
	for _, h := range beam.Hypotheses {
		scores = append(scores, decimals("%.2f", h.Score))
	}
	var templates, weights, sums []string
	features := screen.Panes[pane.FeaturesPane].(pane.Features).Features
	if screen.Status.Step == screen.Status.Steps {
		features = nil // the debugger offers idle, and the page nothing
	}
	for _, f := range features[:min(len(features), 12)] {
		templates, weights = append(templates, f.Template), append(weights, decimals("%+.2f", f.Delta))
	}
	for _, r := range screen.Panes[pane.LinearizationsPane].(pane.Linearizations).Linearizations {
		sums = append(sums, decimals("%.2f", r.Sum))
	}
	for selector, want := range map[string][]string{
		"#features .template": templates, "#features .weight": weights, "#readings td.sum": sums,
		"#stack text:not(.slot)": stack, "#queue tr:not([hidden]) td:first-child": queue,
		"#beam .selected .score": {scores[beam.Selected]}, fmt.Sprintf("#beam tr:nth-child(-n+%d) .score", beam.Kept): scores[:beam.Kept],
	} {
		if got := b.texts(selector); !slices.Equal(got, want) {
			b.t.Errorf("after %s, %s has\n%q, want\n%q", commands, selector, got, want)
		}
	}
	if got := b.texts("#description")[0]; !strings.HasPrefix(got, prose.Visible(screen.Status.Description)) {
		b.t.Errorf("after %s, the page says %q, want %q", commands, got, screen.Status.Description)
	}
}

func TestThePageStepsAsTheDebuggerDoes(t *testing.T) {
	b := startBrowser(t)
	for _, parser := range parsers {
		session := open(t, parser, oddWords)
		url := "file://" + exported(t, session, export.HTML, "search.html")
		b.open(url + "#2")
		b.agrees(session, "goto 2")
		for _, move := range []struct{ keys, commands string }{
			{"ArrowRight ArrowRight ArrowRight", "step 3"},
			{"ArrowLeft", "back"},
			{"] ] ]", "word +3"},
			{"ArrowDown", "select beam +1"},
			{"ArrowUp w End", "follow winner; goto end"},
			{"ArrowRight [", "step; word -1"},
			{"o", "follow gold"}, // which the beam has long since cut
			{"End ArrowLeft", "goto end; back"},
			{"Home ArrowLeft", "goto 0"},
		} {
			b.press(strings.Fields(move.keys)...)
			b.agrees(session, session.Split(move.commands)...)
		}
		if !slices.Equal(b.requested, []string{url}) {
			t.Errorf("the page asked for %q", b.requested)
		}
	}
}
