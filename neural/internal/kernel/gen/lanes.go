package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// lanes is the eight elements that one turn of a loop works on.
type lanes struct {
	bases map[string]Register
	index Register
	mask  Register // set in the last turn, where fewer than eight are left
}

// each emits a loop over slice arguments that are as long as the first. The
// last few elements go through the same instructions under a mask, so a
// result never depends on its place in the slice.
func each(slices []string, body func(lanes)) {
	l := lanes{bases: map[string]Register{}, index: GP64()}
	for _, name := range slices {
		l.bases[name] = base(name)
	}
	left := length(slices[0])
	XORQ(l.index, l.index)
	SUBQ(U8(8), left)
	JL(LabelRef("tail"))
	Label("loop")
	body(l)
	ADDQ(U8(8), l.index)
	SUBQ(U8(8), left)
	JGE(LabelRef("loop"))
	Label("tail")
	ADDQ(U8(8), left)
	JZ(LabelRef("done"))
	l.mask = firstLanes(left)
	body(l)
	Label("done")
}

// firstLanes is a mask of the first n lanes.
func firstLanes(n Register) Register {
	x, mask := XMM(), YMM()
	VMOVQ(n, x)
	VPBROADCASTD(x, mask)
	VPCMPGTD(laneNumbers(), mask, mask)
	return mask
}

func (l lanes) at(name string) Mem { return Mem{Base: l.bases[name], Index: l.index, Scale: 4} }

func (l lanes) load(name string) Register { return loadMasked(l.at(name), l.mask) }

func (l lanes) store(name string, v Register) { storeMasked(l.at(name), l.mask, v) }

func loadMasked(from Mem, mask Register) Register {
	if mask == nil {
		return fresh(from)
	}
	r := YMM()
	VMASKMOVPS(from, mask, r)
	return r
}

func storeMasked(to Mem, mask, v Register) {
	if mask == nil {
		VMOVUPS(v, to)
	} else {
		VMASKMOVPS(v, mask, to)
	}
}

// orElse puts neutral in the lanes of v that lie past the end of the slice.
func (l lanes) orElse(v, neutral Register) Register {
	if l.mask == nil {
		return v
	}
	r := YMM()
	VBLENDVPS(l.mask, v, neutral, r)
	return r
}

var tables = map[string]Mem{}

// table is a read-only vector, declared the first time it is asked for.
func table(name string, lane func(i int) uint32) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < 8; i += 2 {
			DATA(4*i, U64(uint64(lane(i+1))<<32|uint64(lane(i))))
		}
	}
	return tables[name]
}

func laneNumbers() Mem { return table("lanes", func(i int) uint32 { return uint32(i) }) }

func bits(b uint32) Mem { return table(fmt.Sprintf("x%08x", b), func(int) uint32 { return b }) }

func number(x float32) Mem { return bits(math.Float32bits(x)) }

// scalar copies a 32-bit argument to every lane.
func scalar(name string) Register {
	argument, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	r := YMM()
	VBROADCASTSS(argument.Addr, r)
	return r
}

// The functions below build expressions: each leaves its operands alone and
// returns a new register. Only a last operand may be in memory.

func apply(instruction func(...Op), a Register, b Op) Register {
	r := YMM()
	instruction(b, a, r)
	return r
}

func fresh(x Op) Register {
	r := YMM()
	VMOVUPS(x, r)
	return r
}

func zero() Register {
	r := YMM()
	VXORPS(r, r, r)
	return r
}

func add(a Register, b Op) Register     { return apply(VADDPS, a, b) }
func sub(a Register, b Op) Register     { return apply(VSUBPS, a, b) }
func mul(a Register, b Op) Register     { return apply(VMULPS, a, b) }
func div(a Register, b Op) Register     { return apply(VDIVPS, a, b) }
func and(a Register, b Op) Register     { return apply(VANDPS, a, b) }
func larger(a Register, b Op) Register  { return apply(VMAXPS, a, b) }
func smaller(a Register, b Op) Register { return apply(VMINPS, a, b) }

// mulAdd is a·b + c.
func mulAdd(a Op, b Register, c Op) Register {
	r := fresh(a)
	VFMADD213PS(c, b, r)
	return r
}

// oneMinusSquare is 1 − x², the slope of tanh where its value is x.
func oneMinusSquare(x Register) Register {
	r := fresh(number(1))
	VFNMADD231PS(x, x, r)
	return r
}

// above is a mask of the lanes where a > b.
func above(a Register, b Op) Register {
	const greaterThan = 0x1e
	r := YMM()
	VCMPPS(U8(greaterThan), b, a, r)
	return r
}

// polynomial takes its coefficients from the highest power down.
func polynomial(x Register, coefficients ...float32) Register {
	r := fresh(number(coefficients[0]))
	for _, c := range coefficients[1:] {
		VFMADD213PS(number(c), x, r)
	}
	return r
}

// fold combines the eight lanes of v into the first lane of its result.
func fold(instruction func(...Op), v Register) Register {
	low, x := v.(interface{ AsX() Register }).AsX(), XMM()
	VEXTRACTF128(U8(1), v, x)
	instruction(x, low, low)
	VMOVHLPS(low, low, x)
	instruction(x, low, low)
	VMOVSHDUP(low, x)
	instruction(x, low, low)
	return low
}

// leaveWith returns the fold of v.
func leaveWith(instruction func(...Op), v Register) {
	result := fold(instruction, v)
	VZEROUPPER()
	Store(result, ReturnIndex(0))
	RET()
}
