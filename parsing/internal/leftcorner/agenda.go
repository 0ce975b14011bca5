package leftcorner

// A candidate is a scored decision whose state is not yet built. Most never are.
type candidate struct {
	from *state
	decision
	adds  parts
	score float64
}

func newCandidate(from *state, d decision, adds parts) candidate {
	return candidate{from, d, adds, from.score + adds.sum()}
}

func (c candidate) state() *state {
	s := c.from.after(c.decision)
	s.adds, s.score = c.adds, c.score
	return s
}

// insertRanked adds c to a list that is best first, after any that it ties with.
func insertRanked(list []candidate, c candidate) []candidate {
	list = append(list, c)
	i := len(list) - 1
	for ; i > 0 && list[i-1].score < c.score; i-- {
		list[i] = list[i-1]
	}
	list[i] = c
	return list
}

// An agenda is a heap of candidates with the best at the front. Package
// container/heap would allocate for each one pushed.
type agenda []candidate

func (a *agenda) push(c candidate) {
	heap := append(*a, c)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].score < c.score; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = c
	*a = heap
}

func (a *agenda) pop() candidate {
	heap := *a
	best, last := heap[0], heap[len(heap)-1]
	i := 0
	for child := 1; child < len(heap)-1; child = 2*i + 1 {
		if child+1 < len(heap)-1 && heap[child+1].score > heap[child].score {
			child++
		}
		if heap[child].score <= last.score {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	*a = heap[:len(heap)-1]
	return best
}
