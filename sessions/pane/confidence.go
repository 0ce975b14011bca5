package pane

import "fmt"

// DoubtfulUnder is the confidence under which a bracket is marked as doubtful.
const DoubtfulUnder = 0.7

// Doubtful reports whether a node is a bracket that may well be wrong, and has no mark to say more.
func (n *Node) Doubtful() bool {
	return n.Mark == "" && n.Confidence != nil && *n.Confidence < DoubtfulUnder
}

// Percent words a confidence. It never rounds one to certainty.
func Percent(confidence float64) string {
	return fmt.Sprintf("%.0f%%", min(max(100*confidence, 1), 99))
}
