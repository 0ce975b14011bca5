// Package noquery keeps Bubble Tea from asking the terminal for its background
// colour when the program starts. Some terminals never answer, which would hold
// up every command for five seconds, and the debugger has no use for the answer:
// it draws in the terminal's own palette.
//
// Go initialises packages in order of import path, once their imports are done,
// so this one comes after Lip Gloss and before Bubble Tea.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
