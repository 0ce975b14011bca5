// Package tokenizer cuts running text into sentences, and sentences into words,
// the way that a model's own treebank does.
package tokenizer
