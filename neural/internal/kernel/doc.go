// Package kernel is the float32 arithmetic under the networks: matrix
// products, activations, the gates of a GRU, attention scores and the step of Adam.
//
// Each function runs generated AVX2+FMA assembly where the processor has it,
// and products use AVX-512 too, with the same results to the bit.
// Elsewhere, and under the purego build tag, it runs gonum or the plain Go
// beside it, which also serves as its definition. The two paths agree up to
// rounding. On either, a row's result never depends on the rows around it.
//
// Sizes that do not fit together are a bug in the caller, and panic.
package kernel

//go:generate go run -C gen . -pkg kernel -out ../simd_amd64.s -stubs ../simd_amd64.go -absent ../simd_absent.go
