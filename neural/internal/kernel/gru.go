package kernel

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
