package main

import (
	"fmt"
	"strings"
)

// The functions here do what those of the same names do for AVX, and choose their own registers.
func (n *neon) products() {
	for rows := 1; rows <= tileRows; rows++ {
		n.tile(rows)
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
