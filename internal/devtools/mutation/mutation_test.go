package mutation_test

import (
	"flag"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cllint/cllint/clccheck"
	"github.com/cllint/cllint/internal/devtools/mutation"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

var (
	export = flag.String("export", "", "write each changed program into a folder below this one")
	alone  = flag.Bool("alone", false, "apply each harmless rewrite by itself, to see which one a failure is due to")
)

const wantedPercent = 90

// programs returns one twin of each C and C++ case, by the case's name.
func programs(t *testing.T, twin string) map[string]mutation.Program {
	paths, err := filepath.Glob(filepath.Join("..", "..", "..", "testdata", "cases", "*", twin, "*"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases", err)
	}
	all := map[string]mutation.Program{}
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(filepath.Dir(path)))
		if strings.HasPrefix(name, "go-") {
			continue
		}
		if all[name] == nil {
			all[name] = mutation.Program{}
		}
		all[name][filepath.Base(path)] = testtree.Read(t, path)
	}
	return all
}

// check returns the rules of a program's errors and warnings, and whether all its calls were analysed.
func check(t *testing.T, id string, p mutation.Program) (rules []string, whole bool) {
	dir := testtree.New(t, p)
	if *export != "" {
		if err := os.CopyFS(filepath.Join(*export, strings.NewReplacer(" ", "_", ":", "_").Replace(id)), os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
	}
	report, err := clccheck.Check(t.Context(), []string{dir}, clccheck.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules), report.Coverage.CallsAnalysed == report.Coverage.Calls
}

// A tally sets the outcomes of mutants against the labels of the harmless ones.
type tally struct {
	sync.Mutex
	harmless         map[string]bool // those not met yet
	faulty, reported map[string]int  // by fault
}

func newTally(t *testing.T) *tally {
	s := &tally{harmless: map[string]bool{}, faulty: map[string]int{}, reported: map[string]int{}}
	for line := range strings.Lines(testtree.Read(t, "testdata/harmless.txt")) {
		if id, _, labelled := strings.Cut(line, "\t"); labelled {
			s.harmless[id] = true
		}
	}
	return s
}

func (s *tally) add(t *testing.T, id string, fault mutation.Fault, rules []string) {
	s.Lock()
	defer s.Unlock()
	reported := slices.ContainsFunc(rules, func(rule string) bool { return slices.Contains(fault.Rules, rule) })
	switch {
	case s.harmless[id]:
		delete(s.harmless, id)
		if len(rules) > 0 {
			t.Errorf("%s is harmless, but gives %v", id, rules)
		}
	case reported:
		s.faulty[fault.Name]++
		s.reported[fault.Name]++
	default:
		s.faulty[fault.Name]++
		t.Logf("missed %s %v", id, rules)
	}
}

func TestFaultyMutantsAreReported(t *testing.T) {
	s := newTally(t)
	t.Run("case", func(t *testing.T) {
		for name, program := range programs(t, "good") {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				if rules, _ := check(t, "unchanged "+name, program); len(rules) > 0 {
					t.Fatalf("the correct program gives %v", rules)
				}
				for _, fault := range mutation.Faults() {
					for _, mutant := range fault.Mutants(program) {
						id := fault.Name + " " + name + " " + mutant.Place
						rules, _ := check(t, id, mutant.Program)
						s.add(t, id, fault, rules)
					}
				}
			})
		}
	})
	for id := range s.harmless {
		t.Errorf("%s has a label, but is no mutant", id)
	}
	faulty, reported := 0, 0
	for _, fault := range mutation.Faults() {
		t.Logf("%s: %d of %d", fault.Name, s.reported[fault.Name], s.faulty[fault.Name])
		faulty, reported = faulty+s.faulty[fault.Name], reported+s.reported[fault.Name]
		if s.reported[fault.Name] == 0 {
			t.Errorf("no %s is reported", fault.Name)
		}
	}
	t.Logf("all: %d of %d", reported, faulty)
	if 100*reported < wantedPercent*faulty {
		t.Errorf("%d of %d faulty mutants are reported, want %d%%", reported, faulty, wantedPercent)
	}
}

func TestFindingsSurviveRewrites(t *testing.T) {
	for _, twin := range []string{"bad", "good"} {
		for name, program := range programs(t, twin) {
			t.Run(name+"/"+twin, func(t *testing.T) {
				t.Parallel()
				want, wasWhole := check(t, "original "+name+" "+twin, program)
				for _, rewrite := range rewritesFor(name) {
					got, whole := check(t, rewrite.Name+" "+name+" "+twin, rewrite.Apply(program))
					if !slices.Equal(lasting(got), lasting(want)) || wasWhole && !whole {
						t.Errorf("%s: got %v, want %v; all calls analysed: %v", rewrite.Name, got, want, whole)
					}
				}
			})
		}
	}
}

// rewritesFor mixes the rewrites in another way for each case.
func rewritesFor(name string) []mutation.Rewrite {
	if *alone {
		return mutation.Rewrites()
	}
	return mutation.Mixes(int(crc32.ChecksumIEEE([]byte(name))>>1) + int(*seed))
}

// A rewrite that changes nothing, or breaks the program, would prove nothing.
func TestRewritesKeepWhatAProgramDoes(t *testing.T) {
	original := mutation.Program{}
	for _, name := range []string{"main.c", "sum.cl"} {
		original[name] = testtree.Read(t, filepath.Join("testdata", "sample", name))
	}
	for _, rewrite := range mutation.Rewrites() {
		if maps.Equal(rewrite.Apply(original), original) {
			t.Errorf("%s changes nothing", rewrite.Name)
		}
	}
	for _, mix := range mutation.Mixes(int(*seed)) {
		t.Run(mix.Name, func(t *testing.T) {
			t.Parallel()
			passes(t, testtree.New(t, mix.Apply(original)))
		})
	}
}

// lasting leaves out unchecked-error, for which a helper that returns the status has checked it.
func lasting(rules []string) []string {
	return slices.DeleteFunc(slices.Clone(rules), func(rule string) bool { return rule == "unchecked-error" })
}
