package main

import (
	"fmt"
	"log"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
)

// A vector is a register or a constant, with 32 bits in each lane.
type vector = Op

// A machine is a kind of processor that assembly is written for.
type machine interface {
	products()

	open(name, signature string)
	leave()
	leaveWith(o operation, v vector) // returns the lanes of v, combined by o

	// each emits a loop over slice arguments that are as long as the first. The last
	// few elements go through the same instructions, so a result never depends on its place.
	each(names []string, body func(lanes))

	register() vector
	total() vector             // zeros, for a loop to add to and for leaveWith
	scalar(name string) vector // a 32-bit argument, in every lane
	bits(b uint32) vector      // a constant
	laneNumbers() vector       // the constant 0, 1, 2, …
	fresh(x vector) vector     // a copy in a register

	emit(o operation, result vector, operands ...vector) // only a last operand may be a constant
	mulAddOver(a, b, c vector) vector                    // a·b + c, which may overwrite a
}

// lanes is the elements that one turn of a loop works on.
type lanes interface {
	load(name string) vector // with zeros in lanes that are not in use
	store(name string, v vector)
	orElse(v, neutral vector) vector // v, with neutral in those lanes
	step() uint32                    // how far the loop moves on
}

// target is the machine now being written for.
var target machine

// address is where an argument lies on the stack, which is the same on both machines.
func address(argument gotypes.Component) Mem {
	resolved, err := argument.Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return resolved.Addr
}

// function opens the assembly function nameSIMD.
func function(name, signature string)       { target.open(name+"SIMD", signature) }
func leave()                                { target.leave() }
func leaveWith(o operation, v vector)       { target.leaveWith(o, v) }
func each(names []string, body func(lanes)) { target.each(names, body) }
func scalar(name string) vector             { return target.scalar(name) }
func bits(b uint32) vector                  { return target.bits(b) }
func number(x float32) vector               { return bits(math.Float32bits(x)) }
func fresh(x vector) vector                 { return target.fresh(x) }

// These three change the register r.

func update(o operation, r, x vector) { target.emit(o, r, r, x) }
func addProduct(r, a, b vector)       { target.emit(plusProduct, r, b, a) }
func subtractProduct(r, a, b vector)  { target.emit(minusProduct, r, b, a) }

// The functions below build expressions: each leaves its operands alone and returns a new register.

func apply(o operation, operands ...vector) vector {
	r := target.register()
	target.emit(o, r, operands...)
	return r
}

func zero() vector {
	r := target.register()
	update(bitXor, r, r)
	return r
}

func add(a, b vector) vector     { return apply(plus, a, b) }
func sub(a, b vector) vector     { return apply(minus, a, b) }
func mul(a, b vector) vector     { return apply(times, a, b) }
func div(a, b vector) vector     { return apply(over, a, b) }
func and(a, b vector) vector     { return apply(bitAnd, a, b) }
func larger(a, b vector) vector  { return apply(maximum, a, b) }
func smaller(a, b vector) vector { return apply(minimum, a, b) }

// above is a mask of the lanes where a > b.
func above(a, b vector) vector { return apply(greater, a, b) }

// unless is x, or 0 in the lanes of the mask.
func unless(mask, x vector) vector { return apply(bitClear, x, mask) }

// mulAdd is a·b + c.
func mulAdd(a, b, c vector) vector { return target.mulAddOver(fresh(a), b, c) }

// oneMinusSquare is 1 − x², the slope of tanh where its value is x.
func oneMinusSquare(x vector) vector {
	r := fresh(number(1))
	subtractProduct(r, x, x)
	return r
}

// polynomial takes its coefficients from the highest power down.
func polynomial(x vector, coefficients ...float32) vector {
	r := fresh(number(coefficients[0]))
	for _, c := range coefficients[1:] {
		r = target.mulAddOver(r, x, number(c))
	}
	return r
}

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
