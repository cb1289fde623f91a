package stress

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/tools/txtar"
)

var (
	firstRound = flag.Uint64("first", 1, "the seed of the first round of damage")
	rounds     = flag.Uint64("rounds", 1, "how many times to damage each sample")
)

func seeds(t testing.TB) []sample {
	return samples(t, "cases/*/bad", "rules/[^g]*/*", "../internal/front/c/l*/testdata/*.c*")
}

// FuzzCheck takes a project, as an archive, through the front ends, the engine and the rules. Changed
// bytes seldom get past the parser, so a seed other than 0 also does damage that mostly keeps the syntax.
func FuzzCheck(f *testing.F) {
	for _, s := range seeds(f) {
		f.Add(txtar.Format(&txtar.Archive{Files: s.files}), uint64(0))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, archive []byte, seed uint64) {
		files := txtar.Parse(archive).Files
		if seed != 0 {
			files = damaged(files, seed)
		}
		checkUnsaved(t, dir, files)
	})
}

func TestDamagedProjectsCauseNoFault(t *testing.T) {
	dir, all := t.TempDir(), seeds(t)
	for round := range *rounds {
		seed := *firstRound + round
		for _, s := range all {
			t.Run(fmt.Sprint(seed, "/", s.name), func(t *testing.T) { checkUnsaved(t, dir, damaged(s.files, seed)) })
		}
	}
}

var (
	word      = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|\w+|->|[<>=!+\-*/]=|<<|>>|&&|\|\||\s+|(?s:.)`)
	operators = strings.Fields("+ - * / % & | ^ << >> < <= > == != && || = += /= ,")
	extremes  = strings.Fields("0 1 -1 3 63 64 65 65536 2147483647 (-2147483647-1) 4294967295u (1ul<<40) 0x7fffffffffffffff (1ul<<63) ((size_t)-1) 0.5 1e300")
)

// damaged returns the files with some words replaced, mostly by others of their kind, and some lines moved, doubled or dropped.
func damaged(files []txtar.File, seed uint64) []txtar.File {
	files = slices.Clone(files)
	for i, file := range files {
		random := rand.New(rand.NewPCG(seed, uint64(len(file.Data))))
		words := word.FindAllString(string(file.Data), -1)
		for range random.IntN(1 + len(words)/(8<<random.IntN(5))) {
			replaceWord(words, random)
		}
		lines := strings.SplitAfter(strings.Join(words, ""), "\n")
		for range random.IntN(6) {
			to, from := random.IntN(len(lines)), random.IntN(len(lines))
			if strings.HasSuffix(lines[from], ";\n") && strings.HasSuffix(lines[to], ";\n") {
				lines[to] += lines[from]
				lines[from] = strings.Repeat(lines[from], random.IntN(3))
			}
		}
		files[i].Data = []byte(strings.Join(lines, ""))
	}
	return files
}

func replaceWord(words []string, random *rand.Rand) {
	const near = 120 // words, so that the name is likely in scope
	isName := func(word string) bool { return unicode.IsLetter(rune(word[0])) }
	at := random.IntN(len(words))
	other := words[min(max(at+random.IntN(2*near)-near, 0), len(words)-1)]
	switch old := words[at]; {
	case random.IntN(8) == 0:
		words[at] = other + " "
	case unicode.IsDigit(rune(old[0])) || isName(old) && random.IntN(4) == 0 && at > 0 && words[at-1] != "\n":
		words[at] = extremes[random.IntN(len(extremes))]
	case isName(old) && isName(other), old[0] == '"' && other[0] == '"':
		words[at] = other
	case old != "," && slices.Contains(operators, old):
		words[at] = operators[random.IntN(len(operators))]
	}
}
