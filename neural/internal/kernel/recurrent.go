package kernel

import (
	"math"
)

// GRU takes one step from the state before to next. gates holds the affine
// map of the input, and recurrent that of before, each in three parts: reset
// r, update z and candidate n.
//
//	r = σ(r + hr)   z = σ(z + hz)   n = tanh(n + r·hn)   next = (1−z)·n + z·before
//
// It leaves the new r, z and n in gates, for [GRUBackward].
func GRU(next, before, gates, recurrent []float32) {
	mustFit(len(before) == len(next))
	r, z, n := thirds(gates, len(next))
	hr, hz, hn := thirds(recurrent, len(next))
	if useSIMD {
		gruSIMD(next, before, r, z, n, hr, hz, hn)
		return
	}
	for i := range next {
		r[i] = sigmoid(r[i] + hr[i])
		z[i] = sigmoid(z[i] + hz[i])
		n[i] = tanh(n[i] + r[i]*hn[i])
		next[i] = n[i] + z[i]*(before[i]-n[i])
	}
}

// GRUBackward undoes [GRU] in place. Given the gradient of next in grad, it
// replaces gates and recurrent by their gradients, and grad by the part of
// before's gradient that does not pass through recurrent.
func GRUBackward(grad, before, gates, recurrent []float32) {
	mustFit(len(before) == len(grad))
	r, z, n := thirds(gates, len(grad))
	hr, hz, hn := thirds(recurrent, len(grad))
	if useSIMD {
		gruBackwardSIMD(grad, before, r, z, n, hr, hz, hn)
		return
	}
	for i, g := range grad {
		dn := g * (1 - z[i]) * (1 - n[i]*n[i])
		dz := g * (before[i] - n[i]) * z[i] * (1 - z[i])
		dr := dn * hn[i] * r[i] * (1 - r[i])
		grad[i] = g * z[i]
		hr[i], hz[i], hn[i] = dr, dz, dn*r[i]
		r[i], z[i], n[i] = dr, dz, dn
	}
}

func thirds(x []float32, n int) (first, second, third []float32) {
	mustFit(len(x) == 3*n)
	return x[:n], x[n : 2*n], x[2*n:]
}

// Factor replaces each x by exp 2x, the form in which [Score] takes keys and
// queries. Attention needs tanh(k + q) for every pair of the two, and
//
//	tanh(k + q) = 1 − 2/(1 + exp 2k · exp 2q)
//
// leaves each pair only a product and a division. x is held within ±43, where
// the factor is still a float32.
func Factor(x []float32) {
	if useSIMD {
		factorSIMD(x)
		return
	}
	for i, v := range x {
		x[i] = float32(math.Exp(float64(max(-86, min(2*v, 86)))))
	}
}

func tanhOfSum(key, query float32) float32 { return 1 - 2/(1+key*query) }

// Score returns v·tanh(k + q), where key and query are k and q after [Factor].
func Score(v, key, query []float32) float32 {
	mustFit(len(key) == len(v) && len(query) == len(v))
	if useSIMD {
		return scoreSIMD(v, key, query)
	}
	var sum float32
	for i := range v {
		sum += v[i] * tanhOfSum(key[i], query[i])
	}
	return sum
}

// ScoreBackward takes the gradient of a [Score], and adds to those of v, k
// and q. Working out the tanh again is cheaper than having stored it.
func ScoreBackward(dv, dKey, dQuery, v, key, query []float32, grad float32) {
	n := len(v)
	mustFit(len(dv) == n && len(dKey) == n && len(dQuery) == n && len(key) == n && len(query) == n)
	if useSIMD {
		scoreBackwardSIMD(dv, dKey, dQuery, v, key, query, grad)
		return
	}
	for i := range v {
		t := tanhOfSum(key[i], query[i])
		dSum := grad * v[i] * (1 - t*t)
		dv[i] += grad * t
		dKey[i] += dSum
		dQuery[i] += dSum
	}
}

// Maxout sets dst to the larger of the two halves of x, element by element.
func Maxout(dst, x []float32) {
	mustFit(len(x) == 2*len(dst))
	a, b := x[:len(dst)], x[len(dst):]
	if useSIMD {
		maxoutSIMD(dst, a, b)
		return
	}
	for i := range dst {
		dst[i] = max(a[i], b[i])
	}
}

// MaxoutBackward replaces x by its gradient, given that of [Maxout]'s result.
func MaxoutBackward(grad, x []float32) {
	mustFit(len(x) == 2*len(grad))
	a, b := x[:len(grad)], x[len(grad):]
	if useSIMD {
		maxoutBackwardSIMD(grad, a, b)
		return
	}
	for i, g := range grad {
		if a[i] > b[i] {
			a[i], b[i] = g, 0
		} else {
			a[i], b[i] = 0, g
		}
	}
}
