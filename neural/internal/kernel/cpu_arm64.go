//go:build !purego

package kernel

// Every arm64 processor that Go runs on has NEON.
var useSIMD, useAVX512 = true, false
