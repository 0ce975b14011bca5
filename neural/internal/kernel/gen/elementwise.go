package main

import (
	"math"
)

var dstAndX = []string{"dst", "x"}

func vectors() {
	function("add", "(dst, x []float32)")
	each(dstAndX, func(l lanes) { l.store("dst", add(l.load("dst"), l.load("x"))) })
	leave()

	function("axpy", "(dst []float32, a float32, x []float32)")
	a := scalar("a")
	each(dstAndX, func(l lanes) { l.store("dst", mulAdd(l.load("x"), a, l.load("dst"))) })
	leave()

	function("scale", "(x []float32, a float32)")
	a = scalar("a")
	each([]string{"x"}, func(l lanes) { l.store("x", mul(l.load("x"), a)) })
	leave()

	function("dot", "(x, y []float32) float32")
	sum := target.total()
	each([]string{"x", "y"}, func(l lanes) { addProduct(sum, l.load("x"), l.load("y")) })
	leaveWith(plus, sum)

	function("dropout", "(x []float32, seed, threshold uint32, gain float32)")
	counter := apply(wholePlus, scalar("seed"), target.laneNumbers())
	threshold, gain := scalar("threshold"), scalar("gain")
	each([]string{"x"}, func(l lanes) {
		dropped := apply(wholeGreater, threshold, shiftRight(scramble(counter), 8))
		l.store("x", unless(dropped, mul(l.load("x"), gain)))
		update(wholePlus, counter, bits(l.step()))
	})
	leave()
}

func shiftRight(x vector, n uint8) vector { return apply(rightShift(n), x) }

// scramble is the kernel package's function of that name.
func scramble(x vector) vector {
	x = apply(wholeTimes, apply(bitXor, x, shiftRight(x, 16)), bits(0x85ebca6b))
	return apply(wholeTimes, apply(bitXor, x, shiftRight(x, 13)), bits(0xc2b2ae35))
}

func activations() {
	for _, f := range []struct {
		name string
		of   func(vector) vector
	}{{"relu", relu}, {"tanh", tanh}, {"sigmoid", sigmoid}, {"exp", exp}} {
		function(f.name, "(dst, x []float32)")
		each(dstAndX, func(l lanes) { l.store("dst", f.of(l.load("x"))) })
		leave()
	}

	function("reluBackward", "(grad, y []float32)")
	each([]string{"grad", "y"}, func(l lanes) {
		l.store("grad", and(l.load("grad"), above(l.load("y"), number(0))))
	})
	leave()

	function("max", "(x []float32) float32")
	top := fresh(number(float32(math.Inf(-1))))
	each([]string{"x"}, func(l lanes) { update(maximum, top, l.orElse(l.load("x"), top)) })
	leaveWith(maximum, top)

	function("sumExp", "(x []float32, top float32) float32")
	top = scalar("top")
	sum, nothing := target.total(), zero()
	each([]string{"x"}, func(l lanes) { update(plus, sum, l.orElse(exp(sub(l.load("x"), top)), nothing)) })
	leaveWith(plus, sum)

	function("subtract", "(x []float32, a, b float32)")
	a, b := scalar("a"), scalar("b")
	each([]string{"x"}, func(l lanes) { l.store("x", sub(sub(l.load("x"), a), b)) })
	leave()
}

func relu(x vector) vector { return larger(x, number(0)) }

// tanh is a ratio of polynomials of degrees 13 and 6, with the minimax
// coefficients known from the Eigen library. It reaches ±1 at the limit.
func tanh(x vector) vector {
	const limit = 7.99881172180175781
	x = larger(smaller(x, number(limit)), number(-limit))
	square := mul(x, x)
	p := polynomial(square, -2.76076847742355e-16, 2.00018790482477e-13, -8.60467152213735e-11,
		5.12229709037114e-08, 1.48572235717979e-05, 6.37261928875436e-04, 4.89352455891786e-03)
	q := polynomial(square, 1.19825839466702e-06, 1.18534705686654e-04, 2.26843463243900e-03, 4.89352518554385e-03)
	return div(mul(p, x), q)
}

// sigmoid is (1 + tanh(x/2)) / 2.
func sigmoid(x vector) vector {
	return mulAdd(number(0.5), tanh(mul(x, number(0.5))), number(0.5))
}

// exp is 0 at and below its floor.
func exp(x vector) vector {
	const floor, ceiling = -46, 88
	large := above(x, number(floor))
	return and(expWithin(x, floor, ceiling), large)
}

// expWithin holds x within bounds, writes it as n·ln 2 + r, sums the series of
// exp r, and adds n to the sum's exponent.
func expWithin(x vector, floor, ceiling float32) vector {
	const ln2High = 0.693359375 // few enough bits that n·ln2High is exact
	r := larger(smaller(x, number(ceiling)), number(floor))
	n := apply(toWhole, mul(r, number(math.Log2E)))
	whole := apply(fromWhole, n)
	subtractProduct(r, number(ln2High), whole)
	subtractProduct(r, number(math.Ln2-ln2High), whole)
	series := polynomial(r, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 1.0/2, 1, 1)
	return apply(wholePlus, series, apply(leftShift(23), n))
}

func gru() {
	function("gru", "(next, before, r, z, n, hr, hz, hn []float32)")
	each([]string{"next", "before", "r", "z", "n", "hr", "hz", "hn"}, func(l lanes) {
		r := sigmoid(add(l.load("r"), l.load("hr")))
		z := sigmoid(add(l.load("z"), l.load("hz")))
		n := tanh(mulAdd(l.load("hn"), r, l.load("n")))
		next := mulAdd(sub(l.load("before"), n), z, n)
		l.store("r", r)
		l.store("z", z)
		l.store("n", n)
		l.store("next", next)
	})
	leave()

	function("gruBackward", "(grad, before, r, z, n, hr, hz, hn []float32)")
	one := fresh(number(1))
	each([]string{"grad", "before", "r", "z", "n", "hr", "hz", "hn"}, func(l lanes) {
		grad, r, z, n := l.load("grad"), l.load("r"), l.load("z"), l.load("n")
		toCandidate := mul(grad, sub(one, z))
		dn := mul(toCandidate, oneMinusSquare(n))
		dz := mul(mul(toCandidate, z), sub(l.load("before"), n))
		dhn := mul(dn, r)
		dr := mul(mul(dhn, l.load("hn")), sub(one, r))
		l.store("grad", mul(grad, z))
		l.store("r", dr)
		l.store("z", dz)
		l.store("n", dn)
		l.store("hr", dr)
		l.store("hz", dz)
		l.store("hn", dhn)
	})
	leave()
}

// flush is x, or 0 where |x| is at most floor.
func flush(x vector, floor float32) vector {
	return and(x, above(and(x, bits(0x7fffffff)), number(floor)))
}

func adam() {
	function("adam", "(w, grad, mean, square []float32, gain, beta1, beta2, rate, epsilon float32)")
	gain, beta1, beta2 := scalar("gain"), scalar("beta1"), scalar("beta2")
	rate, epsilon := scalar("rate"), scalar("epsilon")
	rest1, rest2 := sub(fresh(number(1)), beta1), sub(fresh(number(1)), beta2)
	each([]string{"w", "grad", "mean", "square"}, func(l lanes) {
		g := flush(mul(l.load("grad"), gain), 1e-15)
		mean := flush(mulAdd(l.load("mean"), beta1, mul(g, rest1)), 1e-30)
		square := flush(mulAdd(l.load("square"), beta2, mul(mul(g, g), rest2)), 1e-30)
		l.store("mean", mean)
		l.store("square", square)
		target.emit(squareRoot, square, square)
		l.store("w", sub(l.load("w"), div(mul(mean, rate), add(square, epsilon))))
	})
	leave()
}

// tanhOfSum is tanh(a + b), given exp 2a in key and exp 2b in query.
func tanhOfSum(l lanes, one, two vector) vector {
	return sub(one, div(two, mulAdd(l.load("key"), l.load("query"), one)))
}

func attention() {
	function("factor", "(x []float32)")
	each([]string{"x"}, func(l lanes) {
		x := l.load("x")
		l.store("x", expWithin(add(x, x), -86, 86))
	})
	leave()

	function("score", "(v, key, query []float32) float32")
	sum, one, two := target.total(), fresh(number(1)), fresh(number(2))
	each([]string{"v", "key", "query"}, func(l lanes) { addProduct(sum, l.load("v"), tanhOfSum(l, one, two)) })
	leaveWith(plus, sum)

	function("scoreBackward", "(dv, dKey, dQuery, v, key, query []float32, grad float32)")
	grad, one, two := scalar("grad"), fresh(number(1)), fresh(number(2))
	each([]string{"dv", "dKey", "dQuery", "v", "key", "query"}, func(l lanes) {
		t := tanhOfSum(l, one, two)
		dSum := mul(mul(l.load("v"), grad), oneMinusSquare(t))
		dv, dKey, dQuery := mulAdd(t, grad, l.load("dv")), add(l.load("dKey"), dSum), add(l.load("dQuery"), dSum)
		l.store("dv", dv)
		l.store("dKey", dKey)
		l.store("dQuery", dQuery)
	})
	leave()

	function("maxout", "(dst, a, b []float32)")
	each([]string{"dst", "a", "b"}, func(l lanes) { l.store("dst", larger(l.load("a"), l.load("b"))) })
	leave()

	function("maxoutBackward", "(grad, a, b []float32)")
	each([]string{"grad", "a", "b"}, func(l lanes) {
		grad, first := l.load("grad"), above(l.load("a"), l.load("b"))
		l.store("a", and(first, grad))
		l.store("b", unless(first, grad))
	})
	leave()
}

func transformer() {
	function("gelu", "(dst, x []float32)")
	each(dstAndX, func(l lanes) { l.store("dst", gelu(l.load("x"))) })
	leave()

	function("sum", "(x []float32) float32")
	sum := target.total()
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
