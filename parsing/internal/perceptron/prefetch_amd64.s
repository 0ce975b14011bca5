//go:build !purego

#include "textflag.h"

// func prefetchEach(base unsafe.Pointer, size uintptr, indexes []int32)
TEXT ·prefetchEach(SB), NOSPLIT, $0-40
	MOVQ base+0(FP), AX
	MOVQ size+8(FP), BX
	MOVQ indexes_base+16(FP), SI
	MOVQ indexes_len+24(FP), CX
	JMP  test

next:
	MOVLQSX    (SI), DX
	IMULQ      BX, DX
	PREFETCHT0 (AX)(DX*1)
	ADDQ       $4, SI

test:
	DECQ CX
	JGE  next
	RET
