package training

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// An index holds one network's vector for each state of each gold derivation. A
// vector is scaled to one length, so that the nearest is that at the smallest angle.
type index struct {
	Width   int    // of a vector
	Ends    []int  // for each sentence so far, where its vectors end
	Vectors []byte // a byte for each element
}

// vectorLength leaves the usual element at about 32, well within a byte.
func vectorLength(width int) float64 { return 32 * math.Sqrt(float64(width)) }

func quantize(vector []float32) []byte {
	squares := 0.0
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	scale := vectorLength(len(vector)) / cmp.Or(math.Sqrt(squares), 1)
	quantized := make([]byte, len(vector))
	for i, x := range vector {
		quantized[i] = byte(min(max(math.Round(float64(x)*scale)+128, 0), 255))
	}
	return quantized
}

// add takes the vectors of the next sentence, by step.
func (x *index) add(vectors [][]byte) {
	for _, vector := range vectors {
		x.Width, x.Vectors = len(vector), append(x.Vectors, vector...)
	}
	x.Ends = append(x.Ends, len(x.Vectors))
}

// A neighbour is a state of the index, and its squared distance from another.
type neighbour struct{ sentence, step, distance int }

func (x *index) similarity(n neighbour) float64 {
	return 1 - float64(n.distance)/(2*math.Pow(vectorLength(x.Width), 2))
}

// nearest returns the n states that are nearest to a vector, nearest first, and at most one from a sentence.
func (x *index) nearest(vector []byte, n int) []neighbour {
	var found []neighbour
	start, bound := 0, math.MaxInt
	for sentence, end := range x.Ends {
		best := neighbour{sentence, -1, bound}
		for step := 0; start < end; step, start = step+1, start+x.Width {
			if distance := distanceUpTo(vector, x.Vectors[start:start+x.Width], best.distance); distance < best.distance {
				best.step, best.distance = step, distance
			}
		}
		if best.step < 0 {
			continue
		}
		found = append(found, best)
		slices.SortStableFunc(found, func(a, b neighbour) int { return a.distance - b.distance })
		if len(found) >= n {
			found, bound = found[:n], found[n-1].distance
		}
	}
	return found
}

// distanceUpTo returns the squared distance between two vectors, but gives up once
// that reaches bound. Most states are far away, and are told so by a few elements.
func distanceUpTo(a, b []byte, bound int) (distance int) {
	const stride = 16
	for i, x := range a {
		difference := int(x) - int(b[i])
		if distance += difference * difference; i%stride == stride-1 && distance >= bound {
			break
		}
	}
	return distance
}

// readIndex returns the index of so many sentences that is cached at path, or else an empty one.
func readIndex(path string, sentences int) *index {
	file, err := os.Open(path)
	if err != nil {
		return &index{}
	}
	var x index
	err = errors.Join(gob.NewDecoder(bufio.NewReader(file)).Decode(&x), file.Close())
	if err != nil || len(x.Ends) != sentences || !x.sound() {
		return &index{}
	}
	return &x
}

func (x *index) sound() bool {
	ragged := func(end int) bool { return end < 0 || end%x.Width != 0 }
	return x.Width > 0 && slices.IsSorted(x.Ends) && x.Ends[len(x.Ends)-1] == len(x.Vectors) &&
		!slices.ContainsFunc(x.Ends, ragged)
}

func (x *index) write(path string) error {
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(x); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), wholefile.FolderMode); err != nil {
		return err
	}
	return wholefile.Replace(path, &content)
}
