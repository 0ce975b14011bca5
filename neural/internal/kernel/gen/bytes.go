package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The 8-bit products follow the kernel package's plainByteTile, and these are the layouts of its spans, in bytes.
const (
	steps       = 32
	narrowSteps = 4
	stepBytes   = 64 // four weights in each of a panel's 16 columns

	inputOffset  = 4 * steps
	inputScale   = inputOffset + 4
	inputBytes   = inputScale + 4
	weightSums   = stepBytes * steps
	weightScales = weightSums + 64
	weightBytes  = weightScales + 64

	byteTileSignature = "(c *float32, cStride int, bias *float32, a *uint8, b *int8, spans, ahead int)"
)

func rounding() {
	function("min", "(x []float32) float32")
	bottom := fresh(bits(0x7f800000)) // infinity
	each([]string{"x"}, func(l lanes) { update(minimum, bottom, l.orElse(l.load("x"), bottom)) })
	leaveWith(minimum, bottom)

	function("quantize", "(x0, x1, x2, x3 []float32, dst [][4]uint8, gain, shift float32)")
	gain, shift, lowest := scalar("gain"), scalar("shift"), fresh(bits(0xff))
	names := []string{"x0", "x1", "x2", "x3", "dst"}
	each(names, func(l lanes) {
		round := func(i int) vector { return and(add(mul(l.load(names[i]), gain), shift), lowest) }
		four := round(0)
		for i := 1; i < 4; i++ {
			update(bitXor, four, apply(leftShift(uint8(8*i)), round(i)))
		}
		l.store("dst", four)
	})
	leave()
}

// An avxByteTile is the part of an 8-bit product that AVX2 and VNNI share.
type avxByteTile struct {
	tileShape
	rows     int
	a, ahead Register
	panels   []Register
}

// each calls body for every register of sums.
func (t avxByteTile) each(body func(row, j int)) {
	for row := range t.rows {
		for j := range t.registers {
			body(row, j)
		}
	}
}

// weights is the place of register j's columns, in the row of 64 bytes at this place in the span.
func (t avxByteTile) weights(j, at int) Mem {
	return Mem{Base: t.panels[j*t.bytes/stepBytes], Disp: at + j*t.bytes%stepBytes}
}

// input puts four bytes of a row's span in every lane.
func (t avxByteTile) input(row, at int) Register {
	r := t.register()
	VPBROADCASTD(Mem{Base: t.a, Disp: row*inputBytes + at}, r)
	return r
}

// multiply emits narrowSteps steps, and gives product each pair of registers.
func (t avxByteTile) multiply(product func(step, row, j int, inputs, weights Register)) {
	for step := range narrowSteps {
		var weights []Register
		for j := range t.registers {
			weights = append(weights, t.load(t.weights(j, step*stepBytes)))
		}
		for row := range t.rows {
			inputs := t.input(row, 4*step)
			for j := range weights {
				product(step, row, j, inputs, weights[j])
			}
		}
	}
}

// addNarrowly is for AVX2, where widening a product costs as much as making it. So it adds up several
// in 16 bits, which the weights are scaled to allow. Those sums fill the registers, and the wide ones are in memory.
func (t avxByteTile) addNarrowly(sums [][]vector) {
	var narrow [tileRows][2]Register
	t.multiply(func(step, row, j int, inputs, weights Register) {
		pairs := YMM()
		VPMADDUBSW(weights, inputs, pairs)
		if step == 0 {
			narrow[row][j] = pairs
		} else {
			VPADDW(pairs, narrow[row][j], narrow[row][j])
		}
	})
	ones := fresh(bits(0x00010001))
	t.each(func(row, j int) {
		r := narrow[row][j]
		VPMADDWD(ones, r, r)
		VPADDD(sums[row][j], r, r)
		VMOVUPS(r, sums[row][j])
	})
}

func byteTile(shape tileShape, rows int) {
	vnni := shape.suffix == "VNNI"
	target.open(fmt.Sprint("bytes", rows, shape.suffix), byteTileSignature)
	t := avxByteTile{shape, rows, word("a"), word("ahead"), []Register{word("b")}}
	spans, cStride := word("spans"), stride("cStride")
	ADDQ(t.panels[0], t.ahead)
	for len(t.panels)*stepBytes < t.registers*t.bytes {
		next := GP64()
		IMUL3Q(U32(weightBytes), spans, next)
		ADDQ(t.panels[len(t.panels)-1], next)
		t.panels = append(t.panels, next)
	}
	eachOutput := func(body func(row, j int, output Mem)) {
		c := word("c")
		t.each(func(row, j int) {
			if body(row, j, Mem{Base: c, Disp: j * t.bytes}); j == t.registers-1 {
				ADDQ(cStride, c)
			}
		})
	}
	advance := func(inputs, weights int) {
		ADDQ(U32(inputs), t.a)
		for _, panel := range t.panels {
			ADDQ(U32(weights), panel)
		}
	}
	bias := word("bias")
	eachOutput(func(_, j int, output Mem) { VMOVUPS(t.load(Mem{Base: bias, Disp: j * t.bytes}), output) })
	sums, stack := make([][]vector, rows), GP64()
	if !vnni {
		LEAQ(AllocLocal((2*rows+1)*t.bytes).Offset(t.bytes), stack)
		ANDQ(I8(-t.bytes), stack)
	}

	Label("span")
	t.each(func(row, j int) {
		sum := vector(t.input(row, inputOffset))
		VPMULLD(t.weights(j, weightSums), sum, sum)
		if !vnni {
			place := Mem{Base: stack, Disp: (2*row + j) * t.bytes}
			VMOVUPS(sum, place)
			sum = place
		}
		sums[row] = append(sums[row], sum)
	})
	turns := GP64()
	MOVQ(U32(steps/narrowSteps), turns)
	Label("steps")
	for i := range t.panels {
		PREFETCHT1(Mem{Base: t.ahead, Disp: i * stepBytes})
	}
	ADDQ(U32(len(t.panels)*weightBytes/steps), t.ahead)
	if vnni {
		t.multiply(func(_, row, j int, inputs, weights Register) { VPDPBUSD(weights, inputs, sums[row][j]) })
	} else {
		t.addNarrowly(sums)
	}
	advance(4*narrowSteps, stepBytes*narrowSteps)
	DECQ(turns)
	JNZ(LabelRef("steps"))

	var scale Register
	eachOutput(func(row, j int, output Mem) {
		if j == 0 {
			scale = t.input(row, inputScale-inputOffset)
		}
		r := t.register()
		VCVTDQ2PS(sums[row][j], r)
		VMULPS(scale, r, r)
		VMULPS(t.weights(j, weightScales-weightSums), r, r)
		VADDPS(output, r, r)
		VMOVUPS(r, output)
	})
	advance(tileRows*inputBytes-inputOffset, weightBytes-weightSums)
	DECQ(spans)
	JNZ(LabelRef("span"))
	leave()
}

// byteTile uses SDOT, which wants both sides signed. So it takes 128 from each input, and adds that to the offset.
func (n *neon) byteTile(rows int) {
	const b, x, scratch, signs = 24, 28, 30, 31 // V0 to V23 are the sums; then come a step of B, and two of A
	emit := func(o operation, result, left, right int) {
		word := o.encoding | uint32(result|left<<5|right<<16)
		n.plain("WORD $%#08x // %s V%d, V%d, V%d", word, o.neon, result, left, right)
	}
	function(fmt.Sprint("bytes", rows), byteTileSignature)
	n.arguments("c", "cStride", "bias", "a", "b", "spans")
	n.plain("VMOVI $128, V%d.B16", signs)
	n.plain("VLD1 (R2), %s", run(b, 4))
	n.plain("MOVD R0, R6")
	for range rows {
		n.plain("VST1.P %s, (R6)(R1)", run(b, 4))
	}
	n.while("span", 5, 1, func() {
		n.plain("ADD $%d, R4, R6", weightSums)
		n.plain("VLD1 (R6), %s", run(b, 4))
		for i := range rows {
			n.plain("ADD $%d, R3, R%d", i*inputBytes, 8+i) // R8 to R13 point into the rows of A
			n.plain("MOVW %d(R%d), R6", inputOffset, 8+i)
			n.plain("ADD $128, R6")
			n.plain("VDUP R6, V%d.S4", x)
			for j := range 4 {
				emit(wholeTimes, 4*i+j, b+j, x)
			}
		}
		n.plain("MOVD $%d, R7", steps)
		n.while("step", 7, 1, func() {
			n.plain("VLD1.P %d(R4), %s", stepBytes, run(b, 4))
			for i := range rows {
				n.plain("VLD1R.P 4(R%d), %s", 8+i, run(x+i%2, 1))
				emit(bitXor, x+i%2, x+i%2, signs)
				for j := range 4 {
					emit(operation{neon: "sdot", encoding: 0x4e809400}, 4*i+j, b+j, x+i%2)
				}
			}
		})
		n.plain("ADD $%d, R4", weightScales-weightSums)
		n.plain("VLD1.P 64(R4), %s", run(b, 4))
		n.plain("MOVD R0, R6")
		for i := range rows {
			n.plain("MOVW %d(R%d), R7", inputScale-inputOffset, 8+i)
			n.plain("VDUP R7, V%d.S4", x)
			for j := range 4 {
				sum := 4*i + j
				emit(fromWhole, sum, sum, 0)
				emit(times, sum, sum, x)
				emit(times, sum, sum, b+j)
				n.plain("FMOVQ %d(R6), F%d", 16*j, scratch)
				emit(plus, sum, sum, scratch)
			}
			n.plain("VST1.P %s, (R6)(R1)", run(4*i, 4))
		}
		n.plain("ADD $%d, R3", tileRows*inputBytes)
	})
	leave()
}
