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

func (avx) total() vector { return zero() }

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

// A tileShape is the registers that hold one row of a tile.
type tileShape struct {
	suffix    string
	register  func() VecVirtual
	registers int
	bytes     int // in a register
}

func (avx) products() {
	for _, shape := range []tileShape{{"SIMD", YMM, 2, 32}, {"AVX512", ZMM, 4, 64}} {
		for rows := 1; rows <= tileRows; rows++ {
			tile(shape, rows)
		}
	}
	for _, shape := range []tileShape{{"SIMD", YMM, 2, 32}, {"VNNI", ZMM, 4, 64}} {
		for rows := 1; rows <= tileRows; rows++ {
			byteTile(shape, rows)
		}
	}
	packPanel()
	transpose()
	sumRows()
}

func (s tileShape) load(from Mem) Register {
	r := s.register()
	VMOVUPS(from, r)
	return r
}

// stride loads a count of floats as a count of bytes.
func stride(name string) Register {
	r := word(name)
	SHLQ(U8(2), r)
	return r
}

// tile emits C = start + A·B for some rows of A and the panels of B that fill
// the shape. Every element is the same chain of fused multiply-adds whatever the
// tile, so AVX2 and AVX-512 give the same bits.
func tile(shape tileShape, rows int) {
	const panelBytes = 64 // in one row of a panel
	target.open(fmt.Sprint("tile", rows, shape.suffix), tileSignature)
	sums := make([][]Register, rows)
	start, startStride := word("start"), stride("startStride")
	for i := range sums {
		for j := range shape.registers {
			sums[i] = append(sums[i], shape.load(Mem{Base: start, Disp: shape.bytes * j}))
		}
		ADDQ(startStride, start)
	}
	panels, panelStride := []Register{word("b")}, stride("panelStride")
	for len(panels)*panelBytes < shape.registers*shape.bytes {
		next := GP64()
		LEAQ(Mem{Base: panels[len(panels)-1], Index: panelStride, Scale: 1}, next)
		panels = append(panels, next)
	}

	// An address can add 0, 1 or 2 strides, so one pointer serves three rows.
	a, aStride := []Register{word("a")}, stride("aStride")
	if rows > 3 {
		a = append(a, GP64())
		LEAQ(Mem{Base: a[0], Index: aStride, Scale: 2}, a[1])
		ADDQ(aStride, a[1])
	}
	depth := word("depth")
	advance := func(steps int) {
		for k := range steps {
			var b []Register
			for _, panel := range panels {
				PREFETCHT0(Mem{Base: panel, Disp: panelBytes*k + 1024})
				for at := 0; at < panelBytes; at += shape.bytes {
					b = append(b, shape.load(Mem{Base: panel, Disp: panelBytes*k + at}))
				}
			}
			for i, sum := range sums {
				element := Mem{Base: a[i/3], Disp: 4 * k}
				if i%3 > 0 {
					element.Index, element.Scale = aStride, uint8(i%3)
				}
				x := shape.register()
				VBROADCASTSS(element, x)
				for j := range sum {
					VFMADD231PS(b[j], x, sum[j])
				}
			}
		}
		for _, pointer := range a {
			ADDQ(U8(4*steps), pointer)
		}
		for _, panel := range panels {
			ADDQ(U32(panelBytes*steps), panel)
		}
	}
	SUBQ(U8(4), depth)
	JL(LabelRef("tail"))
	Label("four")
	advance(4)
	SUBQ(U8(4), depth)
	JGE(LabelRef("four"))
	Label("tail")
	ADDQ(U8(4), depth)
	JZ(LabelRef("done"))
	Label("one")
	advance(1)
	DECQ(depth)
	JNZ(LabelRef("one"))

	Label("done")
	c, cStride := word("c"), stride("cStride")
	for _, sum := range sums {
		for j := range sum {
			VMOVUPS(sum[j], Mem{Base: c, Disp: shape.bytes * j})
		}
		ADDQ(cStride, c)
	}
	leave()
}

// packPanel emits a copy of 16 columns of one or more rows to contiguous memory.
func packPanel() {
	function("packPanel", packPanelSignature)
	dst, src, srcStride, rows := word("dst"), word("src"), stride("srcStride"), word("rows")
	Label("loop")
	VMOVUPS(fresh(Mem{Base: src}), Mem{Base: dst})
	VMOVUPS(fresh(Mem{Base: src, Disp: 32}), Mem{Base: dst, Disp: 32})
	ADDQ(srcStride, src)
	ADDQ(U8(64), dst)
	DECQ(rows)
	JNZ(LabelRef("loop"))
	leave()
}

func shuffle(instruction func(...Op), a, b vector) vector {
	return apply(operation{avx: instruction}, a, b)
}

// transpose emits the transposition of eight rows, in one or more 8×8 blocks.
func transpose() {
	function("transpose", transposeSignature)
	dst, dstStride := word("dst"), stride("dstStride")
	src, srcStride, blocks := word("src"), stride("srcStride"), word("blocks")
	Label("loop")
	row := GP64()
	MOVQ(src, row)
	var pairs, quads [8]vector
	for i := 0; i < 8; i += 2 {
		upper, lower := fresh(Mem{Base: row}), fresh(Mem{Base: row, Index: srcStride, Scale: 1})
		LEAQ(Mem{Base: row, Index: srcStride, Scale: 2}, row)
		pairs[i], pairs[i+1] = shuffle(VUNPCKLPS, upper, lower), shuffle(VUNPCKHPS, upper, lower)
	}
	for i := 0; i < 8; i += 4 {
		for j := range 2 {
			quads[i+2*j] = shuffle(VUNPCKLPD, pairs[i+j], pairs[i+j+2])
			quads[i+2*j+1] = shuffle(VUNPCKHPD, pairs[i+j], pairs[i+j+2])
		}
	}
	for _, halves := range []U8{0x20, 0x31} {
		for i := range 4 {
			column := YMM()
			VPERM2F128(halves, quads[i+4], quads[i], column)
			VMOVUPS(column, Mem{Base: dst})
			ADDQ(dstStride, dst)
		}
	}
	ADDQ(U8(32), src)
	DECQ(blocks)
	JNZ(LabelRef("loop"))
	leave()
}

// sumRows emits a loop for each number of registers, so that up to 128
// columns take one walk over the offsets, of which there is at least one.
func sumRows() {
	function("sumRows", sumRowsSignature)
	dst, left, table := base("dst"), length("dst"), base("table")
	offsets, count := base("offsets"), length("offsets")
	Label("next")
	for registers := 16; registers > 0; registers-- {
		loop, narrower := fmt.Sprint("sum", registers), fmt.Sprint("under", registers)
		CMPQ(left, U32(8*registers))
		JL(LabelRef(narrower))
		sums := make([]vector, registers)
		for j := range sums {
			sums[j] = fresh(Mem{Base: dst, Disp: 32 * j})
		}
		i, row := GP64(), GP64()
		XORQ(i, i)
		Label(loop)
		MOVLQSX(Mem{Base: offsets, Index: i, Scale: 4}, row)
		LEAQ(Mem{Base: table, Index: row, Scale: 4}, row)
		for j, sum := range sums {
			VADDPS(Mem{Base: row, Disp: 32 * j}, sum, sum)
		}
		INCQ(i)
		CMPQ(i, count)
		JL(LabelRef(loop))
		for j, sum := range sums {
			VMOVUPS(sum, Mem{Base: dst, Disp: 32 * j})
		}
		ADDQ(U32(32*registers), dst)
		ADDQ(U32(32*registers), table)
		SUBQ(U32(8*registers), left)
		JNZ(LabelRef("next"))
		JMP(LabelRef("under1"))
		Label(narrower)
	}
	leave()
}
