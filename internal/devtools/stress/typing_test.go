package stress

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// statement matches an indented line that is one whole statement or the head of a block, without strings or comments.
var statement = regexp.MustCompile(`^    +[a-zA-Z][^"/]*[;{]\n$`)

// While a line is being typed into a correct host, there is nothing to report and at most the next line is lost.
func TestHalfTypedLineRaisesNoAlarm(t *testing.T) {
	const callsOnALine = 2
	dir := t.TempDir()
	for _, s := range samples(t, "cases/*/good") {
		whole := checkUnsaved(t, dir, s.files)
		for round := range *rounds {
			seed, files := *firstRound+round, slices.Clone(s.files)
			host := slices.IndexFunc(files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, "main.c") })
			if host < 0 {
				break
			}
			text, typed := withHalfTypedLine(string(files[host].Data), rand.New(rand.NewPCG(seed, 0)))
			files[host].Data = []byte(text)
			t.Run(fmt.Sprint(seed, "/", s.name), func(t *testing.T) {
				got := checkUnsaved(t, dir, files)
				if len(got.Findings) > len(whole.Findings) || got.Coverage.CallsAnalysed < whole.Coverage.CallsAnalysed-callsOnALine {
					t.Errorf("after %s: %d of %d calls analysed, and %v", typed, got.Coverage.CallsAnalysed, whole.Coverage.CallsAnalysed, got.Findings)
				}
			})
		}
	}
}

// withHalfTypedLine puts the start of some statement on a line before it.
func withHalfTypedLine(text string, random *rand.Rand) (changed, typed string) {
	lines := strings.SplitAfter(text, "\n")
	for _, i := range random.Perm(len(lines)) {
		if i > 0 && statement.MatchString(lines[i]) && statement.MatchString(lines[i-1]) && !strings.Contains(strings.Join(lines[:i], ""), `R"`) {
			words := word.FindAllString(lines[i][:len(lines[i])-2], -1)
			typed = strings.Join(words[:2+random.IntN(len(words)-1)], "")
			return strings.Join(slices.Insert(lines, i, typed+"\n"), ""), fmt.Sprintf("line %d, %q", i+1, typed)
		}
	}
	return text, "no change"
}
