package slips

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var expressions = flag.Int("expressions", 4000, "how many expressions to try")

// Slips seldom reach the rarer overloads and conversions, so those are tried by themselves.
func TestExpressionsAgreeWithClang(t *testing.T) {
	random, forms := rand.New(rand.NewPCG(*firstSeed, 1)), forms()
	var total tally
	for total.tried < *expressions {
		lines := make([]string, perProgram)
		for i := range lines {
			lines[i] = newExpression(random, forms) + ";"
		}
		for i, complaint := range complaintsByLine(t, lines) {
			found := findings(expressionHead+lines[i]+"}", "")
			total.add(t, lines[i], complaint, found)
			if complaint == "" && slices.ContainsFunc(found, isMixed) {
				t.Errorf("%s\n\tclang accepts it, but cllint says: %s", lines[i], found[0].Message)
			}
		}
	}
	total.conclude(t)
}

// perProgram expressions go to clang together, since it goes on after an error.
const perProgram = 1000

// complaintsByLine returns one of clang's errors, or "", for each line up to the last that has one. Clang may crash on a later one.
func complaintsByLine(t *testing.T, lines []string) []string {
	output, err := clang(expressionHead+strings.Join(lines, "\n")+"}", "-ferror-limit=0 -fno-caret-diagnostics -fno-crash-diagnostics")
	if err != nil {
		t.Fatal(err)
	}
	complaints, end := make([]string, len(lines)), 0
	for _, match := range regexp.MustCompile(`<stdin>:(\d+):\d+: error: (.*)`).FindAllStringSubmatch(output, -1) {
		line, _ := strconv.Atoi(match[1])
		end = line - strings.Count(expressionHead, "\n")
		if end < 1 {
			t.Fatal(match[0])
		}
		complaints[end-1] = match[2]
	}
	return complaints[:end]
}
