package tokenizer

import (
	"slices"
	"strings"
)

// English returns the conventions of recent Penn treebanks, for when there is
// no treebank to learn from.
func English() Conventions {
	return Conventions{
		SplitClitics: true,
		SplitSlashes: true,
		SplitHyphens: true,
		DoubleQuotes: Quotes{`"`, `"`},
		SingleQuotes: Quotes{"'", "'"},
		Apostrophe:   "'",
		JoinedPrefixes: strings.Fields(`anti bi co counter de e ex inter intra macro micro mid mini multi
			neo non post pre pro pseudo quasi re semi sub tri ultra un`),
		Abbreviations: slices.Clone(englishAbbreviations),
		BeforeNumbers: slices.Clone(englishBeforeNumbers),
		Starters: strings.Fields(`a an the this that these those there it he she we they you his her their our my
			but and so then however in on at if when what why how`),
	}
}

var (
	englishAbbreviations = strings.Fields(`mr mrs ms messrs dr drs prof rev hon sen rep gov gen col capt lt sgt jr sr
		adm maj cmdr cpl pvt pres supt insp atty asst msgr mme mlle esq fr pty
		st mt ft ave blvd rd hwy pkwy bldg inc corp co ltd bros dept univ assn assoc inst natl intl etc vs cf al approx viz
		jan feb apr aug sep sept oct nov dec tues thurs calif fla ariz colo conn mich minn okla tenn`)
	englishBeforeNumbers = strings.Fields(`no nos fig figs eq eqs eqn vol vols ch chap sec sect art para par pp pg pt ca tel ext
		mar jun jul mon tue wed thu fri apt ste rm rt rte fl ref refs tab thm prop def cor ex exp exh app suppl ver ep op est
		acct`)

	// citedWorks are abbreviations before a number, if they have a capital. None is a common name too.
	citedWorks = strings.Fields(`exod lev num deut judg chron neh esth ps psa prov eccl eccles isa jer ezek hos obad hab zeph zech
		rom gal eph philem thess heb jas bk lib sat od il aen  doc stat reg subsec supp ser iss`)
	// englishStarters are too rare for a treebank to show that they have a capital only at the start of a sentence.
	englishStarters = strings.Fields(`nobody nothing everybody everyone everything somebody someone something anyone
		who where which every each some many most both its did does is are was were please yesterday`)

	clitics = []string{"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}

	// clipped words begin with an apostrophe, which is no opening quote.
	clipped = []string{"'em", "'til", "'tis", "'twas", "'cause", "'n"}

	// fused words are split after their third letter.
	fused = []string{"cannot", "gonna", "wanna", "gotta", "lemme", "gimme"}

	// leadIns are abbreviations that never end a sentence.
	leadIns = []string{"mr", "mrs", "ms", "dr", "prof", "e.g", "i.e", "cf", "viz", "vs", "v"}
)

// cliticAt returns where the clitic that ends a word begins, or 0 if the word
// has none or is one.
func cliticAt(word string) int {
	at := strings.LastIndexAny(word, apostrophes)
	if at <= 0 {
		return 0
	}
	for _, start := range []int{at - 1, at} {
		if slices.Contains(clitics, plain(word[start:])) {
			return start
		}
	}
	return 0
}

// splitClitics cuts "shouldn't've" into "should", "n't" and "'ve".
func splitClitics(word string) []string {
	var parts []string
	for at := cliticAt(word); at > 0; at = cliticAt(word) {
		word, parts = word[:at], append(parts, word[at:])
	}
	if slices.ContainsFunc(fused, func(f string) bool { return len(f) == len(word) && strings.EqualFold(f, word) }) {
		word, parts = word[:3], append(parts, word[3:])
	}
	parts = append(parts, word)
	slices.Reverse(parts)
	return parts
}
