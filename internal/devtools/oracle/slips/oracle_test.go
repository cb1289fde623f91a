package slips

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/compile"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first slip")
	count     = flag.Int("slips", 250, "how many slips to try")
	others    = flag.String("kernels", "", "a pattern of other kernel files to use; those that clang rejects are left out")
)

const leastShare = 0.95

func TestCompilerAgreesWithClang(t *testing.T) {
	kernels := correctKernels(t)
	trials := make([]trial, *count)
	for i := range trials {
		trials[i] = newTrial(*firstSeed+uint64(i), kernels)
	}
	t.Logf("%d kernels", len(kernels))
	var total tally
	for i, complaint := range askClang(t, trials) {
		trial := trials[i]
		total.add(t, fmt.Sprintf("seed %d, %s in %s: %s", trial.seed, trial.slip, trial.kernel.name, trial.changedLine()), complaint, trial.findings())
	}
	total.conclude(t)
}

type tally struct{ tried, rejected, reported, errors int }

// add compares clang's complaint, if it has one, with what cllint has found.
func (s *tally) add(t *testing.T, what, complaint string, found []finding.Finding) {
	s.tried++
	wrong := slices.IndexFunc(found, isError)
	if complaint == "" {
		if wrong >= 0 {
			t.Errorf("%s\n\tclang accepts it, but cllint says: %s", what, found[wrong].Message)
		}
		return
	}
	s.rejected++
	if len(found) == 0 {
		t.Logf("%s\n\tmissed: %s", what, complaint)
		return
	}
	s.reported++
	if wrong >= 0 {
		s.errors++
	}
}

func (s *tally) conclude(t *testing.T) {
	share := float64(s.reported) / float64(max(s.rejected, 1))
	t.Logf("%d tried: clang rejects %d, and cllint reports %d (%.1f%%), %d of them as errors", s.tried, s.rejected, s.reported, 100*share, s.errors)
	if share < leastShare {
		t.Errorf("cllint must report %.0f%% of what clang rejects", 100*leastShare)
	}
}

// correctKernels returns the kernels that clang accepts as they are.
func correctKernels(t *testing.T) (kernels []*kernel) {
	pattern, own := *others, *others == ""
	if own {
		pattern = "testdata/*.cl"
	}
	paths, _ := filepath.Glob(pattern)
	var unchanged []trial
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		unchanged = append(unchanged, trial{kernel: newKernel(filepath.Base(path), string(text)), text: string(text)})
	}
	for i, complaint := range askClang(t, unchanged) {
		k := unchanged[i].kernel
		switch found := findings(k.text, k.options); {
		case complaint != "" && own:
			t.Errorf("clang rejects %s: %s", k.name, complaint)
		case complaint != "" || len(k.tokens) == 0:
		case slices.ContainsFunc(found, isError) || own && len(found) > 0:
			t.Errorf("clang accepts %s, but cllint says at line %d: %s", k.name, found[0].Span.Line, found[0].Message)
		default:
			kernels = append(kernels, k)
		}
	}
	if len(kernels) == 0 {
		t.Fatalf("%s has no correct kernel", pattern)
	}
	return kernels
}

func isError(f finding.Finding) bool { return f.Severity == finding.Error }

func isMixed(f finding.Finding) bool { return f.Rule == "mixed-overload" }

// findings returns the errors and warnings in a program whose text and options are all known.
func findings(text, options string) []finding.Finding {
	result := compile.Program(clc.Program{Source: source.FileText("/k.cl", text), Options: options}, nil)
	return slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Severity == finding.Note })
}

// findings returns those that the kernel did not have before the slip.
func (t trial) findings() []finding.Finding {
	before := findings(t.kernel.text, t.kernel.options)
	return slices.DeleteFunc(findings(t.text, t.kernel.options), func(f finding.Finding) bool {
		return slices.ContainsFunc(before, func(old finding.Finding) bool { return old.Message == f.Message })
	})
}

// askClang returns clang's first error for each trial, or "" if it accepts the text.
func askClang(t *testing.T, trials []trial) []string {
	complaints := make([]string, len(trials))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, trial := range trials {
		workers.Go(func() error {
			output, err := clang(trial.text, trial.kernel.options)
			_, rest, _ := strings.Cut(output, "error: ")
			complaints[i], _, _ = strings.Cut(rest, "\n")
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		t.Fatal(err)
	}
	return complaints
}

// clang returns the errors in a text. It fails only if clang stops without naming one.
func clang(text, options string) (string, error) {
	args := []string{"-x", "cl", "-target", "spir64", "-cl-std=CL1.2", "-fsyntax-only", "-w", "-"}
	cmd := exec.Command("clang-19", append(args, strings.Fields(options)...)...)
	cmd.Stdin = strings.NewReader(text)
	output, err := cmd.CombinedOutput()
	if strings.Contains(string(output), "error: ") {
		err = nil
	}
	return string(output), err
}
