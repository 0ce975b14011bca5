package main

import "math"

func transformer() {
	function("gelu", "(dst, x []float32)")
	each(dstAndX, func(l lanes) { l.store("dst", gelu(l.load("x"))) })
	leave()

	function("sum", "(x []float32) float32")
	sum := zero()
	each([]string{"x"}, func(l lanes) { update(plus, sum, l.load("x")) })
	leaveWith(plus, sum)

	function("rescale", "(x []float32, a float32, gain, bias []float32)")
	a := scalar("a")
	each([]string{"x", "gain", "bias"}, func(l lanes) {
		l.store("x", mulAdd(mul(l.load("x"), a), l.load("gain"), l.load("bias")))
	})
	leave()
}

// gelu is x·Φ(x) = max(x, 0) − |x|·Φ(−|x|). The tail of the normal distribution
// comes from formula 7.1.26 of Abramowitz and Stegun, which is good to 1.5e-7.
func gelu(x vector) vector {
	const limit = 9 // beyond which the tail is too small to count
	size := smaller(and(x, bits(0x7fffffff)), number(limit))
	one := fresh(number(1))
	t := div(one, mulAdd(number(0.3275911/math.Sqrt2), size, one))
	series := mul(t, polynomial(t, 1.061405429/2, -1.453152027/2, 1.421413741/2, -0.284496736/2, 0.254829592/2))
	bell := expWithin(mul(mul(size, size), number(-0.5)), -46, 0)
	return sub(relu(x), mul(mul(series, size), bell))
}
