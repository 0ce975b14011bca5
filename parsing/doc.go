// Package parsing trains, stores and runs transition-based constituency parsers:
// the shift-reduce perceptron with RNN scores of Ma et al. (2017), and the
// left-corner Simple Synchrony Network of Henderson (2003). It also has the
// in-order parser of Liu and Zhang (2017), and the top-down one of Dyer et al. (2016).
//
// [Train] or [Load] gives a [Model], and package english has one ready-made.
// [Model.Parser] chooses among what the model holds, and the [Parser] parses.
package parsing
