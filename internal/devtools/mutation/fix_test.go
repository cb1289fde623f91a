package mutation_test

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/app/cli"
	"github.com/cllint/cllint/internal/devtools/mutation"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

var (
	seed    = flag.Uint64("seed", 1, "chooses the mutants that are fixed, and how rewrites are mixed")
	mutants = flag.Int("mutants", 1, "how many mutants of each fault and program are fixed")
)

// fix runs --fix on a program, and returns its folder, whether it was changed, and whether no finding is left.
func fix(t *testing.T, p mutation.Program) (dir string, changed, clean bool) {
	dir = testtree.New(t, p)
	var out strings.Builder
	status := cli.Main(t.Context(), []string{"check", "--fix", "--ignore", "unchecked-error", dir}, nil, &out, &out)
	if status > 1 {
		t.Fatalf("exit status %d:\n%s", status, out.String())
	}
	for name, text := range p {
		changed = changed || testtree.Read(t, filepath.Join(dir, name)) != text
	}
	return dir, changed, status == 0
}

// passes builds a program and runs it. Each case checks its own results.
func passes(t *testing.T, dir string) {
	t.Helper()
	compiler := "gcc"
	sources, _ := filepath.Glob(filepath.Join(dir, "*.c"))
	if more, _ := filepath.Glob(filepath.Join(dir, "*.cpp")); len(more) > 0 {
		compiler, sources = "g++", append(sources, more...)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	for _, words := range [][]string{slices.Concat([]string{compiler, "-w", "-o", "app"}, sources, []string{"-lOpenCL", "-lm", "-ldl"}), {"./app"}} {
		command := exec.CommandContext(ctx, words[0], words[1:]...)
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", words[0], err, out)
		}
	}
}

func spellings(name string) []mutation.Rewrite {
	return append(rewritesFor(name), mutation.Rewrite{Name: "plain", Apply: func(p mutation.Program) mutation.Program { return p }})
}

func TestFixLeavesCorrectProgramsAlone(t *testing.T) {
	for name, program := range programs(t, "good") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, rewrite := range spellings(name) {
				if _, changed, _ := fix(t, rewrite.Apply(program)); changed {
					t.Errorf("%s: a correct program was changed", rewrite.Name)
				}
			}
		})
	}
}

func TestFixedMutantsPass(t *testing.T) {
	random, all := rand.New(rand.NewPCG(*seed, 0)), programs(t, "good")
	var mu sync.Mutex
	tried, fixed := map[string]int{}, map[string]int{}
	t.Run("mutant", func(t *testing.T) {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			for _, fault := range mutation.FixableFaults() {
				candidates := fault.Mutants(all[name])
				for _, i := range random.Perm(len(candidates))[:min(*mutants, len(candidates))] {
					rewrite := spellings(name)[random.IntN(len(spellings(name)))]
					tried[fault.Name]++
					t.Run(strings.Join([]string{fault.Name, name, candidates[i].Place, rewrite.Name}, ","), func(t *testing.T) {
						t.Parallel()
						// A fault in a shared helper may be fixed at only some of its calls, and is then still reported.
						if dir, changed, clean := fix(t, rewrite.Apply(candidates[i].Program)); changed && clean {
							passes(t, dir)
							mu.Lock()
							defer mu.Unlock()
							fixed[fault.Name]++
						}
					})
				}
			}
		}
	})
	for _, fault := range mutation.FixableFaults() {
		t.Logf("%s: %d of %d fixed", fault.Name, fixed[fault.Name], tried[fault.Name])
	}
	if len(fixed) < 4 {
		t.Errorf("only these faults were ever fixed: %v", fixed)
	}
}
