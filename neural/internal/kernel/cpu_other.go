//go:build !amd64 || purego

package kernel

var useAVX2, useAVX512 = false, false
