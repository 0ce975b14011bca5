package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// avx is amd64 with AVX2 and FMA: eight lanes. avo allots its registers and writes its files.
type avx struct{}

func (avx) open(name, signature string) {
	TEXT(name, NOSPLIT, "func"+signature)
	Pragma("noescape")
	functions = append(functions, declaration{name, signature})
}

// leave returns to Go code, which is slow while the upper lanes are in use.
func (avx) leave() {
	VZEROUPPER()
	RET()
}

func (avx) leaveWith(o operation, v vector) {
	low, x := v.(interface{ AsX() Register }).AsX(), XMM()
	VEXTRACTF128(U8(1), v, x)
	o.avx(x, low, low)
	VMOVHLPS(low, low, x)
	o.avx(x, low, low)
	VMOVSHDUP(low, x)
	o.avx(x, low, low)
	VZEROUPPER()
	Store(low, ReturnIndex(0))
	RET()
}

// word loads an integer or pointer argument.
func word(name string) Register { return Load(Param(name), GP64()) }

// base loads the address of a slice argument.
func base(name string) Register { return Load(Param(name).Base(), GP64()) }

// length loads the length of a slice argument.
func length(name string) Register { return Load(Param(name).Len(), GP64()) }

func (avx) register() vector { return YMM() }

func (avx) emit(o operation, result vector, operands ...vector) {
	operands = slices.Clone(operands)
	slices.Reverse(operands) // as Go's assembler has them
	o.avx(append(operands, result)...)
}

func (avx) fresh(x vector) vector {
	r := YMM()
	VMOVUPS(x, r)
	return r
}

func (avx) mulAddOver(a, b, c vector) vector {
	VFMADD213PS(c, b, a)
	return a
}

func (avx) scalar(name string) vector {
	r := YMM()
	VBROADCASTSS(address(Param(name)), r)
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

func (avx) laneNumbers() vector { return table("lanes", func(i int) uint32 { return uint32(i) }) }

func (avx) bits(b uint32) vector {
	return table(fmt.Sprintf("x%08x", b), func(int) uint32 { return b })
}

type avxLanes struct {
	bases map[string]Register
	index Register
	mask  Register // set in the last turn, where fewer than eight are left
}

// each takes the last few elements together, under a mask.
func (avx) each(names []string, body func(lanes)) {
	l := avxLanes{bases: map[string]Register{}, index: GP64()}
	for _, name := range names {
		l.bases[name] = base(name)
	}
	left := length(names[0])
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
	VPCMPGTD(target.laneNumbers(), mask, mask)
	return mask
}

func (avxLanes) step() uint32 { return 8 }

func (l avxLanes) at(name string) Mem { return Mem{Base: l.bases[name], Index: l.index, Scale: 4} }

func (l avxLanes) load(name string) vector {
	if l.mask == nil {
		return fresh(l.at(name))
	}
	r := YMM()
	VMASKMOVPS(l.at(name), l.mask, r)
	return r
}

func (l avxLanes) store(name string, v vector) {
	if l.mask == nil {
		VMOVUPS(v, l.at(name))
	} else {
		VMASKMOVPS(v, l.mask, l.at(name))
	}
}

func (l avxLanes) orElse(v, neutral vector) vector {
	if l.mask == nil {
		return v
	}
	r := YMM()
	VBLENDVPS(l.mask, v, neutral, r)
	return r
}
