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
	n.lines = nil
}

func (n *neon) leaveWith(o operation, v vector) {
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
