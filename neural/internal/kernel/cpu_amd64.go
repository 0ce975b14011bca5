//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	useSIMD   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	useAVX512 = useSIMD && cpu.X86.HasAVX512F
	useVNNI   = useAVX512 && cpu.X86.HasAVX512VNNI
)

const hasByteProducts = true
