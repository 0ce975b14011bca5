// Package leftcorner is the generative left-corner parser of Henderson (2003),
// whose decisions are scored by a Simple Synchrony Network.
//
// A derivation builds a phrase's first child, then the phrase, then its other
// children. The stack starts and ends as [ROOT]:
//
//	   S            shift       ROOT a
//	 ┌─┴──┐         project-NP  ROOT NP
//	NP    VP        project-S   ROOT S
//	 │   ┌┴┐        shift       ROOT S b
//	 a   b c        project-VP  ROOT S VP
//	                shift       ROOT S VP c
//	                attach      ROOT S VP
//	                attach      ROOT S
//	                attach      ROOT
//
// Every tree has exactly one derivation, so the probability of the derivation
// is that of the tree together with its words.
package leftcorner
