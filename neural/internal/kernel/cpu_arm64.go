//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Every arm64 processor that Go runs on has NEON.
var useSIMD, useAVX512, useVNNI = true, false, false

var hasByteProducts = cpu.ARM64.HasASIMDDP
