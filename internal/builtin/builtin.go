// Package builtin names the model that goes by a name, and not by a path. It
// holds no model, so importing it costs a program nothing.
package builtin

// Large is the name of the bundled model that needs a pretrained encoder. It
// stands wherever a model's path can.
const Large = "english-large"
