package main

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// neon is arm64: four lanes. avo does not know it, so a function's lines wait
// here until its end, when its registers can be given numbers.
type neon struct {
	text    strings.Builder
	defined map[string]bool

	signature *gotypes.Signature
	lines     []neonLine
	inLoop    bool
	halves    []vector // of the function's total, if it has one
}

type neonLine struct {
	registers []*neonRegister
	print     func() string
}

type neonRegister struct {
	number   int
	lastLine int
	lasting  bool // made outside a loop, so every turn may need it
}

func (r *neonRegister) Asm() string { return fmt.Sprint("V", r.number) }

// A neonConstant is the two halves of a vector.
type neonConstant [2]uint64

func (c neonConstant) Asm() string { return fmt.Sprintf("$%#016x, $%#016x", c[0], c[1]) }

func (n *neon) open(name, signature string) {
	var err error
	if n.signature, err = gotypes.ParseSignature("func" + signature); err != nil {
		log.Fatal(err)
	}
	n.defined[name] = true
	fmt.Fprintf(&n.text, "\n// func %s%s\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n", name, signature, n.signature.Bytes())
}

func (n *neon) argument(name string) gotypes.Component { return n.signature.Params().Lookup(name) }

// line adds an instruction or a label, with the number of a register for each %d.
func (n *neon) line(format string, operands ...vector) {
	registers := n.inRegisters(operands)
	n.add(registers, func() string {
		var numbers []any
		for _, r := range registers {
			numbers = append(numbers, r.number)
		}
		return fmt.Sprintf(format, numbers...)
	})
}

// plain adds a line that names no register of ours.
func (n *neon) plain(format string, arguments ...any) { n.line(fmt.Sprintf(format, arguments...)) }

// move loads an integer or pointer argument into a general register.
func (n *neon) move(argument gotypes.Component, register int) {
	n.plain("MOVD %s, R%d", address(argument).Asm(), register)
}

func (n *neon) add(registers []*neonRegister, write func() string) {
	for _, r := range registers {
		r.lastLine = len(n.lines)
	}
	n.lines = append(n.lines, neonLine{registers, write})
}

func (n *neon) inRegisters(operands []vector) []*neonRegister {
	var registers []*neonRegister
	for _, v := range operands {
		if _, ok := v.(neonConstant); ok {
			v = n.fresh(v)
		}
		registers = append(registers, v.(*neonRegister))
	}
	return registers
}

// leave gives each register the lowest number that is free from its first line to its last.
func (n *neon) leave() {
	n.line("RET")
	var holders [32]*neonRegister
	for i, line := range n.lines {
		isFree := func(r *neonRegister) bool { return r == nil || !r.lasting && r.lastLine < i }
		for _, r := range line.registers {
			if slices.Contains(holders[:], r) {
				continue
			}
			if r.number = slices.IndexFunc(holders[:], isFree); r.number < 0 {
				log.Fatal("a function needs more than 32 registers")
			}
			holders[r.number] = r
		}
		text := line.print()
		if !strings.HasSuffix(text, ":") {
			text = "\t" + text
		}
		n.text.WriteString(text + "\n")
	}
	n.lines, n.halves = nil, nil
}

// total has eight lanes, so that it is rounded as AVX's is. The loop adds to the first
// four, and then turns them all. leaveWith pairs the same lanes wherever they stop.
func (n *neon) total() vector {
	n.halves = []vector{zero(), zero()}
	return n.halves[0]
}

func (n *neon) turnTotal(count uint32) {
	low, high := n.halves[0], n.halves[1]
	was := n.fresh(low)
	for _, pair := range [][2]vector{{low, high}, {high, was}} {
		if count == 4 {
			n.line("VMOV V%d.B16, V%d.B16", pair[1], pair[0])
		} else {
			n.line("VEXT $4, V%d.B16, V%d.B16, V%d.B16", pair[1], pair[0], pair[0])
		}
	}
}

func (n *neon) leaveWith(o operation, v vector) {
	if n.halves != nil {
		update(o, v, n.halves[1])
	}
	turned := n.register()
	for _, bytes := range []string{"$8", "$4"} {
		n.line("VEXT "+bytes+", V%d.B16, V%d.B16, V%d.B16", v, v, turned)
		n.emit(o, v, v, turned)
	}
	n.line("FMOVS F%d, "+address(n.signature.Results().At(0)).Asm(), v)
	n.leave()
}

func (n *neon) register() vector { return &neonRegister{lasting: !n.inLoop} }

func (n *neon) emit(o operation, result vector, operands ...vector) {
	registers := n.inRegisters(append([]vector{result}, operands...))
	n.add(registers, func() string {
		word, names := o.encoding, []string{}
		for i, shift := range []int{0, 5, 16}[:len(registers)] {
			word |= uint32(registers[i].number) << shift
			names = append(names, registers[i].Asm())
		}
		return fmt.Sprintf("WORD $%#08x // %s %s", word, o.neon, strings.Join(names, ", "))
	})
}

func (n *neon) fresh(x vector) vector {
	r := n.register()
	if c, ok := x.(neonConstant); ok {
		n.line("VMOVQ "+c.Asm()+", V%d", r)
	} else {
		n.line("VMOV V%d.B16, V%d.B16", x, r)
	}
	return r
}

func (n *neon) mulAddOver(a, b, c vector) vector {
	r := n.fresh(c)
	n.emit(plusProduct, r, a, b)
	return r
}

func (n *neon) scalar(name string) vector {
	r := n.register()
	n.line("FMOVS "+address(n.argument(name)).Asm()+", F%d", r)
	n.line("VDUP V%d.S[0], V%d.S4", r, r)
	return r
}

func (*neon) laneNumbers() vector { return neonConstant{1 << 32, 3<<32 | 2} }

func (*neon) bits(b uint32) vector {
	half := uint64(b)<<32 | uint64(b)
	return neonConstant{half, half}
}

type neonLanes struct {
	*neon
	names []string // R1 points into the first of these slices, R2 into the second, and so on
	count uint32
}

// each takes the last few elements one at a time, in the first lane. R0 counts those that are left.
func (n *neon) each(names []string, body func(lanes)) {
	n.move(n.argument(names[0]).Len(), 0)
	for i, name := range names {
		n.move(n.argument(name).Base(), i+1)
	}
	n.inLoop = true
	for _, count := range []uint32{4, 1} {
		n.while(fmt.Sprint("by", count), 0, int(count), func() {
			body(neonLanes{n, names, count})
			if n.halves != nil {
				n.turnTotal(count)
			}
			for i := range names {
				n.plain("ADD $%d, R%d", 4*count, i+1)
			}
		})
	}
	n.inLoop = false
}

// while emits a loop that takes step from a general register for as long as it can.
func (n *neon) while(label string, counter, step int, body func()) {
	n.plain("CMP $%d, R%d", step, counter)
	n.plain("BLT %sDone", label)
	n.plain("%s:", label)
	body()
	n.plain("SUB $%d, R%d", step, counter)
	n.plain("CMP $%d, R%d", step, counter)
	n.plain("BGE %s", label)
	n.plain("%sDone:", label)
}

func (l neonLanes) step() uint32 { return l.count }

func (l neonLanes) at(name string) string { return fmt.Sprintf("(R%d)", slices.Index(l.names, name)+1) }

func (l neonLanes) mover() string {
	if l.count == 1 {
		return "FMOVS "
	}
	return "FMOVQ "
}

func (l neonLanes) load(name string) vector {
	r := l.register()
	l.line(l.mover()+l.at(name)+", F%d", r)
	return r
}

func (l neonLanes) store(name string, v vector) { l.line(l.mover()+"F%d, "+l.at(name), v) }

func (l neonLanes) orElse(v, neutral vector) vector {
	if l.count > 1 {
		return v
	}
	r := l.fresh(neutral)
	l.line("VMOV V%d.S[0], V%d.S[0]", v, r)
	return r
}

// The functions here do what those of the same names do for AVX, and choose their own registers.
func (n *neon) products() {
	for rows := 1; rows <= tileRows; rows++ {
		n.tile(rows)
		n.byteTile(rows)
	}
	n.packPanel()
	n.transpose()
	n.sumRows()
}

// arguments loads R0, R1 and so on. A stride, which counts floats, comes to count bytes.
func (n *neon) arguments(names ...string) {
	for i, name := range names {
		n.move(n.argument(name), i)
		if strings.HasSuffix(name, "Stride") {
			n.plain("LSL $2, R%d", i)
		}
	}
}

// run names some registers in a row, for a load or a store.
func run(first, count int) string {
	var names []string
	for i := range count {
		names = append(names, fmt.Sprintf("V%d.S4", first+i))
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// tile makes the same chains of fused multiply-adds as AVX does, and so the same bits.
func (n *neon) tile(rows int) {
	const b, a = 24, 28 // V0 to V23 are the sums; then come a row of B, and elements of A
	const aRows = 8     // R8 to R13 point into the rows of A
	function(fmt.Sprint("tile", rows), tileSignature)
	n.arguments("c", "cStride", "start", "startStride", "a", "aStride", "b", "depth")
	for i := range rows {
		n.plain("VLD1.P (R2)(R3), %s", run(4*i, 4))
		n.plain("MOVD R4, R%d", aRows+i)
		n.plain("ADD R5, R4")
	}
	n.while("deeper", 7, 1, func() {
		n.plain("VLD1.P 64(R6), %s", run(b, 4))
		for i := range rows {
			n.plain("VLD1R.P 4(R%d), %s", aRows+i, run(a+i%4, 1))
			for j := range 4 {
				n.plain("VFMLA V%d.S4, V%d.S4, V%d.S4", b+j, a+i%4, 4*i+j)
			}
		}
	})
	for i := range rows {
		n.plain("VST1.P %s, (R0)(R1)", run(4*i, 4))
	}
	leave()
}

func (n *neon) packPanel() {
	function("packPanel", packPanelSignature)
	n.arguments("dst", "src", "srcStride", "rows")
	n.while("row", 3, 1, func() {
		n.plain("VLD1.P (R1)(R2), %s", run(0, 4))
		n.plain("VST1.P %s, 64(R0)", run(0, 4))
	})
	leave()
}

// transpose takes eight rows by four columns at a time: it swaps single numbers between
// neighbouring rows, and then pairs of numbers between rows that are two apart.
func (n *neon) transpose() {
	const swapped, columns = 8, 16 // V0 to V7 are the rows
	function("transpose", transposeSignature)
	n.arguments("dst", "dstStride", "src", "srcStride", "blocks")
	n.plain("LSL $3, R4")
	n.while("columns", 4, 4, func() {
		n.plain("MOVD R2, R5")
		for i := range 8 {
			n.plain("VLD1.P (R5)(R3), %s", run(i, 1))
		}
		for i := range 8 {
			n.plain("VTRN%d V%d.S4, V%d.S4, V%d.S4", 1+i%2, i|1, i&^1, swapped+i)
		}
		for column := range 4 {
			for half := range 2 {
				first := swapped + 4*half + column%2
				n.plain("VTRN%d V%d.D2, V%d.D2, V%d.D2", 1+column/2, first+2, first, columns+half)
			}
			n.plain("VST1.P %s, (R0)(R1)", run(columns, 2))
		}
		n.plain("ADD $16, R2")
	})
	leave()
}

// sumRows walks over the offsets once for every 32 columns, and then for every 8.
func (n *neon) sumRows() {
	function("sumRows", sumRowsSignature)
	n.move(n.argument("dst").Base(), 0)
	n.move(n.argument("dst").Len(), 1)
	n.move(n.argument("table").Base(), 2)
	for _, columns := range []int{32, 8} {
		n.while(fmt.Sprint("by", columns), 1, columns, func() {
			sums, part := make([]vector, columns/4), n.register()
			for j := range sums {
				sums[j] = n.register()
				n.line(fmt.Sprint("FMOVQ ", 16*j, "(R0), F%d"), sums[j])
			}
			n.move(n.argument("offsets").Base(), 3)
			n.move(n.argument("offsets").Len(), 4)
			n.while(fmt.Sprint("rowOf", columns), 4, 1, func() {
				n.plain("MOVW.P 4(R3), R5")
				n.plain("ADD R5<<2, R2, R5")
				for _, sum := range sums {
					n.line("FMOVQ.P 16(R5), F%d", part)
					update(plus, sum, part)
				}
			})
			for _, sum := range sums {
				n.line("FMOVQ.P F%d, 16(R0)", sum)
			}
			n.plain("ADD $%d, R2", 4*columns)
		})
	}
	leave()
}
