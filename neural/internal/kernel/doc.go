// Package kernel is the float32 arithmetic under the networks: matrix
// products, activations, the gates of a GRU, attention scores, layer
// normalisation and the step of Adam.
//
// Each function runs generated SIMD assembly: AVX2 and FMA on an amd64 that has
// them, and NEON on arm64. Products use AVX-512 too, and are the same to the bit
// on all three. Elsewhere, and under the purego build tag, a function runs gonum
// or the plain Go beside it, which also serves as its definition. The paths agree
// up to rounding. On each, a row's result never depends on the rows around it.
//
// Sizes that do not fit together are a bug in the caller, and panic.
package kernel

//go:generate go run -C gen . -pkg kernel -out ../simd_amd64.s -stubs ../simd_amd64.go
