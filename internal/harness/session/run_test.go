package session

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cllint/cllint/internal/project/config"
)

// patient leaves room for a loaded machine.
var patient = Options{Settings: &config.Config{}, Timeout: 3 * time.Minute}

// build runs a compiler, and returns the program that it made.
func build(t testing.TB, compiler string, args ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "app")
	if compiler == "go" {
		args = append([]string{"build", "-o", program}, args...)
	} else {
		args = append(args, "-w", "-o", program, "-lOpenCL", "-ldl", "-lpthread")
	}
	command := exec.Command(compiler, args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=1")
	if text, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", compiler, err, text)
	}
	return program
}

func watched(t testing.TB, options Options, program string, args ...string) (*Outcome, string) {
	t.Helper()
	var output bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdout = &output
	result, err := Run(t.Context(), command, options)
	if err != nil {
		t.Fatal(err)
	}
	return result, output.String()
}

var wantComment = regexp.MustCompile(`// want (\w+) ([\w-]+)`)

// wanted returns, for each case of a source file, the findings that its comments ask for.
func wanted(t *testing.T, path string) map[string][]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		for _, match := range wantComment.FindAllStringSubmatch(line, -1) {
			cases[match[1]] = append(cases[match[1]], fmt.Sprintf("%s:%d %s", filepath.Base(path), i+1, match[2]))
		}
	}
	return cases
}

func expect(t *testing.T, result *Outcome, want []string) {
	t.Helper()
	var got, messages []string
	for _, f := range result.Findings {
		got, messages = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(f.Span.File), f.Span.Line, f.Rule)), append(messages, f.Message)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q\nmessages: %q\nending: %q, gaps: %v", got, want, messages, result.Ending, result.Coverage.Gaps)
	}
}

func TestRunFindsEachFaultOnItsLine(t *testing.T) {
	program := build(t, "gcc", "-g", "testdata/faults.c")
	endings := map[string]string{
		"lost": "segmentation fault at testdata/faults.c:", "refused": "exited with status 2", "hang": "waiting for 6s",
	}
	for name, want := range wanted(t, "testdata/faults.c") {
		t.Run(name, func(t *testing.T) {
			options := patient
			if name == "hang" {
				options.Timeout = 6 * time.Second
			}
			result, _ := watched(t, options, program, name)
			expect(t, result, want)
			if !strings.Contains(result.Ending, endings[name]) || endings[name] == "" && result.Ending != "" {
				t.Errorf("the ending is %q, want %q", result.Ending, endings[name])
			}
		})
	}
}

func TestRunLeavesACorrectProgramAlone(t *testing.T) {
	for compiler, level := range map[string]string{"gcc": "-O0", "clang-19": "-O2"} {
		t.Run(compiler, func(t *testing.T) {
			program := build(t, compiler, "-g", level, "testdata/legal.c")
			plain, err := exec.Command(program).Output()
			if err != nil {
				t.Fatal(err)
			}
			result, output := watched(t, patient, program)
			expect(t, result, nil)
			gaps := result.Coverage.Gaps
			if output != string(plain) || result.Ending != "" || len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "CL_MEM_USE_HOST_PTR") {
				t.Errorf("watched, it %q with gaps %v and printed\n%s\nand alone\n%s", result.Ending, gaps, output, plain)
			}
		})
	}
}

func TestRunSeesEveryKindOfProgram(t *testing.T) {
	for _, test := range []struct {
		name, source, output string
		build                []string
	}{
		{"bindings", "testdata/bindings.cpp", "", []string{"g++", "-g", "-O2", "testdata/bindings.cpp"}},
		{"loaded", "testdata/loaded.c", "", []string{"gcc", "-g", "-Wl,--as-needed", "testdata/loaded.c"}},
		{"cgo", "testdata/cgo/main.go", "7 true\n", []string{"go", "./testdata/cgo"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			result, output := watched(t, patient, build(t, test.build[0], test.build[1:]...))
			expect(t, result, wanted(t, test.source)[test.name])
			if output != test.output {
				t.Errorf("it printed %q, want %q", output, test.output)
			}
		})
	}
}

func TestRunWithoutDebugInformation(t *testing.T) {
	result, _ := watched(t, patient, build(t, "gcc", "testdata/faults.c"), "read_only")
	if len(result.Findings) != 1 || result.Findings[0].Rule != "map-access" {
		t.Errorf("got %+v", result.Findings)
	}
	if gaps := result.Coverage.Gaps; len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "build with -g") {
		t.Errorf("got gaps %v", gaps)
	}
}

func TestRunLeavesNoFiles(t *testing.T) {
	program, scratch := build(t, "gcc", "-g", "testdata/faults.c"), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	watched(t, patient, program, "lost")
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

// BenchmarkProduct checks a 512 x 512 matrix product for bounds and races. Oclgrind takes minutes.
func BenchmarkProduct(b *testing.B) {
	program := build(b, "gcc", "-g", "testdata/product.c")
	b.Run("cllint", func(b *testing.B) {
		for b.Loop() {
			if result, _ := watched(b, patient, program); result.Ending != "" || len(result.Findings)+len(result.Coverage.Gaps) > 0 {
				b.Fatalf("got %+v", result)
			}
		}
	})
	b.Run("oclgrind", func(b *testing.B) {
		for b.Loop() {
			if text, err := exec.Command("oclgrind", "--data-races", program).CombinedOutput(); err != nil || len(text) > 0 {
				b.Fatalf("%v\n%s", err, text)
			}
		}
	})
}
