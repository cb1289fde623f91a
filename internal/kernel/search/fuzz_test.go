package search

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/crash"
)

// samples returns the kernels of the rule tests, each with its launch comment.
func samples(t testing.TB) (kernels []string) {
	paths, _ := filepath.Glob("../../../testdata/rules/kernel/*.cl")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.SplitSeq(strings.ReplaceAll(string(content), "\r", ""), "\n}\n") {
			kernels = append(kernels, "#define SYNC barrier(1)\n"+text+"\n}\n")
		}
	}
	if len(kernels) == 0 {
		t.Fatal("no sample kernels")
	}
	return kernels
}

func mustSurvive(t *testing.T, text string) {
	c, root := project(t, map[string]string{"k.cl": text})
	m := c.File(filepath.Join(root, "k.cl"))
	if m == nil {
		return
	}
	launches, _ := c.Described(m)
	for _, k := range m.Kernels() {
		launches = append(launches, m.Alone(k))
	}
	for _, l := range launches {
		a := l.Module.(*Module).Analyse(l)
		if a == nil {
			continue
		}
		if strings.HasPrefix(a.Unfinished, crash.Prefix) {
			t.Errorf("%s in:\n%s", a.Unfinished, text)
		}
		for _, f := range a.Faults {
			if w := a.Witness(f); len(w.Args) != len(l.Args) {
				t.Errorf("the witness has %d arguments in:\n%s", len(w.Args), text)
			}
		}
	}
}

func TestHalfTypedKernels(t *testing.T) {
	word := regexp.MustCompile(`\w+|\s+|.`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range samples(t) {
		for range 4 {
			words := word.FindAllString(text, -1)
			for range 1 + random.IntN(2) {
				replacements := []string{"", "UNKNOWN", "0", "-1", "float4", "&", words[random.IntN(len(words))]}
				i := random.IntN(len(words))
				words = slices.Replace(words, i, i+1, replacements[random.IntN(len(replacements))])
			}
			mustSurvive(t, strings.Join(words, ""))
		}
	}
}

func FuzzAnalyse(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(mustSurvive)
}
