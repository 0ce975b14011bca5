package external

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/beamscope/beamscope/parsing/internal/transition"
)

// mostRemembered bounds the states and words in a memory. It is that of a few dozen searches.
const mostRemembered = 50_000

// A memory holds the program's recent answers. The debugger replays and searches one
// sentence many times, and with a memory the program hears of each state just once.
// The parts of a score share it too, so one request serves them all.
type memory struct {
	mutex  sync.Mutex
	starts map[string]*state   // by sentence
	tags   map[string][]string // by words
	trees  map[string]string   // by sentence, as the program wrote them
	size   int
}

// A state is a node in the tree of all the derivations of one sentence that have been scored.
type state struct {
	parent   *state
	action   transition.Action
	sentence *request                  // of a start state, which has no parent
	children []*state                  // guarded by the memory's mutex
	rows     atomic.Pointer[[][]score] // by part and column; nil until the program has answered
}

func (s *state) scored() bool { return s.rows.Load() != nil }

// start returns the start state of a sentence.
func (m *memory) start(sentence request) *state {
	key := fmt.Sprintf("%q %q %v", sentence.Words, sentence.Tags, sentence.Hide)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.makeRoom()
	if m.starts[key] == nil {
		m.starts[key] = &state{sentence: &sentence}
		m.size += len(sentence.Words)
	}
	return m.starts[key]
}

// after returns the state that an action leads to.
func (m *memory) after(parent *state, action transition.Action) *state {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, child := range parent.children {
		if child.action == action {
			return child
		}
	}
	child := &state{parent: parent, action: action}
	parent.children = append(parent.children, child)
	m.size++
	return child
}

// tagsOf returns nil for words that it has no tags for.
func (m *memory) tagsOf(words []string) []string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.tags[fmt.Sprintf("%q", words)])
}

func (m *memory) keepTags(words, tags []string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.makeRoom()
	m.tags[fmt.Sprintf("%q", words)] = slices.Clone(tags)
	m.size += len(words)
}

func (m *memory) treeOf(s sentence) (text string, known bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	text, known = m.trees[fmt.Sprintf("%q", s)]
	return text, known
}

// keepTree returns the text that stands for a sentence, which is the first that it was given.
func (m *memory) keepTree(s sentence, text string) string {
	const bytesAsLargeAsAState = 500
	key := fmt.Sprintf("%q", s)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.makeRoom()
	if _, known := m.trees[key]; !known {
		m.trees[key] = text
		m.size += 1 + (len(key)+len(text))/bytesAsLargeAsAState
	}
	return m.trees[key]
}

// makeRoom begins afresh when the memory is full. A search that is under way keeps its own states.
func (m *memory) makeRoom() {
	if m.starts == nil || m.size > mostRemembered {
		m.starts, m.tags, m.trees, m.size = map[string]*state{}, map[string][]string{}, map[string]string{}, 0
	}
}

func (m *memory) clear() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.starts, m.tags, m.trees = nil, nil, nil
}
