//go:build (!amd64 && !arm64) || purego

package kernel

var useSIMD, useAVX512, useVNNI, hasByteProducts = false, false, false, false
