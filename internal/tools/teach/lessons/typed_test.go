package lessons

import (
	"fmt"
	"strings"
	"testing"
)

// Each case has the right answer, any wrong ones that the lesson foresees, and then what students type.
func TestAnswersAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ options, right, wrong, unclear string }{
		{"4|3", "4|４|4.0|four|Four.|4 phrases|there are four|4th|(4)", "5|three|44|-4|4.5|fourteen", "NaN|s4|3 or 4|not 4|2+2|many|2n|4n|n-1|2 * n|two for each word"},
		{"3", "step 3|Step three|at step 3.|the third step|#3", "step 4|step 13", "s3|more than 3"},
		{"50", "50%|50 %|50 percent|fifty per cent|50,0", "5|0.5%|fifty-one", "0.5|1/2|half"},
		{"19", "nineteen|19 reduces", "ninety|twenty|nine", ""},
		{"21", "twenty-one|twenty one", "twenty", ""},
		{"1024", "1,024|1024 times", "1.02", ""},
		{"-5.84", "−5,83|minus 5.84|about -5.84", "5.84|-5.82|minus 5", ""},
		{"9.5", "9.5 bits|9,5|9.5.", "95|9", ""},
		{"reduce-L-VP|reduce-R-VP", " Reduce-l-vp |reduce L VP|reduce left VP|reduce_L_VP|`reduce-L-VP`.", "reduce R VP|reduce-L-VP*|reduce-L-NP|shift", "reduce VP L|reduce VP|3|maybe reduce L VP"},
		{"reduce-L-S*|reduce-L-S", "reduce L S*|reduce L S *|reduce-L-S star", "reduce L S", ""},
		{"unary-NP|shift", "unary NP|the action unary-NP", "unary VP|to shift", "shift or unary NP"},
		{"has|John", "has.|“has”|'has'|the word has|it is has", "John.|dog|hash", "not has|John has"},
		{"NP|S", "np|noun phrase|a noun phrase|An NP.", "verb phrase|sentence|noun", "(NP"},
		{"WHNP", "whnp.", "np", ""},
		{"dog|a", "dog|the dog", "a|“a”", "a dog"},
		{"left-arc", "LEFTARC|left arc", "right arc", "arc left"},
		{".", ".|“.”", "!|dog", ""},
		{"(S (NP a) b)", "(S(NP a)b)", "(S (NP b) a b)", "(S (NP a b))"},
	} {
		q := &Question{Kind: Typed, Text: Text{{Text: "How much, in percent?"}}}
		for i, text := range strings.Split(c.options, "|") {
			q.Options = append(q.Options, Option{Text: Text{{Text: text}}, Right: i == 0})
		}
		for want, answers := range map[string]string{"right": c.right, "wrong": c.wrong, "unclear": c.unclear} {
			for _, given := range strings.FieldsFunc(answers, func(r rune) bool { return r == '|' }) {
				got := "wrong"
				if at, advice := q.read(given); advice != "" {
					got = "unclear"
				} else if at == 0 {
					got = "right"
				}
				if got != want {
					t.Errorf("%q for %s is %s, not %s", given, c.options, got, want)
				}
			}
		}
	}
}

func TestAChoiceCanBeGivenInItsWords(t *testing.T) {
	q := &Question{}
	for _, text := range []string{"“dog” and “.”", "“a” and “dog”", "Shift “staff”", "20"} {
		q.Options = append(q.Options, Option{Text: Text{{Text: text}}})
	}
	for given, want := range map[string]int{
		"a and dog": 1, "dog and a": 1, "dog and .": 0, "SHIFT": 2, "i think shift": 2, "20": 3, "dog": -1, "not shift": -1, "7": -1, "": -1,
	} {
		if at, err := q.readChoice(given); at != want || (err != nil) != (want < 0) {
			t.Errorf("%q gives %d, %v", given, at, err)
		}
	}
}

func TestAnswersFollowTheirQuestionsIntoAMendedLesson(t *testing.T) {
	const (
		title = "# Quiz\n"
		count = "## Count\n? How many?\n= 5\n  So.\n@hint Count.\n"
		first = "## First\n? Which is first?\n- has\n  No.\n+ John\n  So.\n"
	)
	old := work{Title: "Quiz", Text: title + count + "@gone\n" + first, Answers: []Entry{{Page: 1, Answer: "5"}, {Page: 2, Answer: "2"}}}
	for text, want := range map[string]string{
		title + "## New\nProse.\n" + count + first:                                       "2:5 3:2",
		title + first + strings.Replace(count, "Count", "Other", 1):                      "2:5 1:2",
		title + strings.Replace(count, "How many", "How many words", 1):                  "1:5",
		title + strings.Replace(count, "Count", "Extra", 1) + count:                      "2:5",
		title + "## First\n? Which is first?\n+ John\n  So.\n- dog\n  No.\n- has\n  No.": "1:1",
		title + strings.Replace(first, "John", "“John”, of course", 1):                   "1:2",
		"# Renamed\n" + first + strings.Replace(count, "How many", "How few", 1):         "1:2",
	} {
		// Merely to open the mended lesson adds it to a record.
		lesson := must(Read("mended", text))
		var got []string
		for _, entry := range (content{Lessons: []work{old, {Title: lesson.Title, Text: text}}}).answers(lesson) {
			got = append(got, fmt.Sprint(entry.Page, ":", entry.Answer))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gets %q, not %s", text, got, want)
		}
	}
}
