// Package lists has what package slices lacks.
package lists

// Map returns what a function makes of each item.
func Map[In, Out any](items []In, convert func(In) Out) []Out {
	converted := make([]Out, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// EvenSample returns up to size items, evenly spaced.
func EvenSample[T any](items []T, size int) []T {
	sample := make([]T, max(0, min(size, len(items))))
	for i := range sample {
		sample[i] = items[i*len(items)/len(sample)]
	}
	return sample
}

// Without takes one copy of each of the others out of some items.
func Without[T comparable](items, others []T) (rest []T) {
	copies := map[T]int{}
	for _, other := range others {
		copies[other]++
	}
	for _, item := range items {
		if copies[item]--; copies[item] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}
