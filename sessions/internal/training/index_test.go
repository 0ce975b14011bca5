package training

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func randomVector(random *rand.Rand) []byte {
	vector := make([]float32, 40)
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	return quantize(vector)
}

func TestTheNearestAreThoseOfAFullScan(t *testing.T) {
	random, x := rand.New(rand.NewPCG(1, 1)), &index{}
	query := randomVector(random)
	var want []neighbour
	for sentence := range 200 {
		var vectors [][]byte
		best := neighbour{sentence, -1, math.MaxInt}
		for step := range random.IntN(6) {
			vectors = append(vectors, randomVector(random))
			if distance := distanceUpTo(query, vectors[step], math.MaxInt); distance < best.distance {
				best = neighbour{sentence, step, distance}
			}
		}
		x.add(vectors)
		want = append(want, best)
	}
	slices.SortStableFunc(want, func(a, b neighbour) int { return a.distance - b.distance })
	if got := x.nearest(query, 20); !slices.Equal(got, want[:20]) {
		t.Errorf("got %v, want %v", got, want[:20])
	}
}

func TestACachedIndexIsReadOnlyIfItIsWhole(t *testing.T) {
	x, path := &index{}, filepath.Join(t.TempDir(), "new", "x.index")
	x.add([][]byte{{1, 2}, {3, 4}})
	if err := x.write(path); err != nil {
		t.Fatal(err)
	}
	if got := readIndex(path, 1); !slices.Equal(got.Vectors, x.Vectors) {
		t.Errorf("read back %v", got)
	}
	ofOtherData := readIndex(path, 2)
	if err := os.Truncate(path, 30); err != nil {
		t.Fatal(err)
	}
	if cutShort := readIndex(path, 1); len(cutShort.Ends)+len(ofOtherData.Ends) > 0 {
		t.Errorf("read %v and %v", cutShort, ofOtherData)
	}
}
