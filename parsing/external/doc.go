// Package external lets another program, in any language, be the parser. It either gives whole
// trees, or scores actions for beamscope's own transition systems and search.
//
//	program, err := external.New("python -m beamscope.toy", external.DefaultTimeout)
//	defer program.Close()
//	err = program.Start(ctx)
//	model, err = model.WithProgram(program) // the first model only cuts and tags text
//
// The two sides write lines of JSON, as docs/reference/protocol.md describes.
// The folder python holds a package that speaks for the program's side.
package external
