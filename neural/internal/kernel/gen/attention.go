package main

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
	sum, one, two := zero(), fresh(number(1)), fresh(number(2))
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
