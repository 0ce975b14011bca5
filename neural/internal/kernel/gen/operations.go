package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// An operation is one instruction on each machine. Go's assembler knows few of
// NEON's, so they are given by Arm's name and encoding, for four 32-bit lanes.
type operation struct {
	avx      func(...Op)
	neon     string
	encoding uint32
}

var (
	plus         = operation{VADDPS, "fadd", 0x4e20d400}
	minus        = operation{VSUBPS, "fsub", 0x4ea0d400}
	times        = operation{VMULPS, "fmul", 0x6e20dc00}
	over         = operation{VDIVPS, "fdiv", 0x6e20fc00}
	maximum      = operation{VMAXPS, "fmax", 0x4e20f400}
	minimum      = operation{VMINPS, "fmin", 0x4ea0f400}
	squareRoot   = operation{VSQRTPS, "fsqrt", 0x6ea1f800}
	plusProduct  = operation{VFMADD231PS, "fmla", 0x4e20cc00}
	minusProduct = operation{VFNMADD231PS, "fmls", 0x4ea0cc00}
	greater      = operation{withFirst(avxGreaterThan, VCMPPS), "fcmgt", 0x6ea0e400}

	toWhole      = operation{VCVTPS2DQ, "fcvtns", 0x4e21a800}
	fromWhole    = operation{VCVTDQ2PS, "scvtf", 0x4e21d800}
	wholePlus    = operation{VPADDD, "add", 0x4ea08400}
	wholeTimes   = operation{VPMULLD, "mul", 0x4ea09c00}
	wholeGreater = operation{VPCMPGTD, "cmgt", 0x4ea03400}

	bitAnd   = operation{VANDPS, "and", 0x4e201c00}
	bitXor   = operation{VXORPS, "eor", 0x6e201c00}
	bitClear = operation{func(o ...Op) { VANDNPS(o[1], o[0], o[2]) }, "bic", 0x4e601c00}
)

const avxGreaterThan = 0x1e

func leftShift(n uint8) operation {
	return operation{withFirst(n, VPSLLD), fmt.Sprint("shl #", n), 0x4f005400 | uint32(32+n)<<16}
}

func rightShift(n uint8) operation {
	return operation{withFirst(n, VPSRLD), fmt.Sprint("ushr #", n), 0x6f000400 | uint32(64-n)<<16}
}

func withFirst(immediate uint8, instruction func(...Op)) func(...Op) {
	return func(operands ...Op) { instruction(append([]Op{U8(immediate)}, operands...)...) }
}
