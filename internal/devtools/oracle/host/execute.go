package host

import (
	"context"
	_ "embed" // for the runtime
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed runtime.txt
var runtime string

// inputs are what each program is run with. None is 0, as the engine takes a count from outside not to be.
var inputs = [][inputCount]int64{{1, 1, 1}, {2, 3, 1}, {1, 2, 5}, {3, 4, 2}, {7, 5, 4}, {6, 40, 3}, {37, 8, 9}, {12, 17, 70}}

// A sighting is the two numbers that a probe saw at one time.
type sighting [2]int64

// A run is what a program did with some inputs.
type run struct {
	inputs [inputCount]int64
	seen   map[int][]sighting // by probe
	// complete is false if the run was stopped, or saw more than it printed.
	complete bool
}

// execute returns the runs of each of some programs of one language. They are compiled as one file, since that takes the most time.
func execute(ctx context.Context, dir string, programs []*Program) ([][]run, error) {
	binary, err := compile(ctx, dir, programs)
	if err != nil {
		return nil, err
	}
	runs := make([][]run, len(programs))
	for _, in := range inputs {
		out, err := exec.CommandContext(ctx, binary, strings.Fields(strings.Trim(fmt.Sprint(in), "[]"))...).Output()
		if err != nil {
			return nil, fmt.Errorf("a program from seed %d on, with %v: %w", programs[0].Seed, in, err)
		}
		next, seen := 0, map[int][]sighting{}
		for line := range strings.Lines(string(out)) {
			var n [3]int64
			for i, field := range strings.Fields(line) {
				n[i], _ = strconv.ParseInt(field, 10, 64) // the runtime prints only numbers
			}
			if probe, s := int(n[0]), (sighting{n[1], n[2]}); probe < 0 {
				runs[next] = append(runs[next], run{inputs: in, seen: seen, complete: s[0] != 0})
				next, seen = next+1, map[int][]sighting{}
			} else if !slices.Contains(seen[probe], s) {
				seen[probe] = append(seen[probe], s)
			}
		}
	}
	return runs, nil
}

func compile(ctx context.Context, dir string, programs []*Program) (binary string, err error) {
	var source, calls strings.Builder
	source.WriteString(runtime + types)
	for i, p := range programs {
		source.WriteString(strings.ReplaceAll(p.text().checked, unique, fmt.Sprint("_", i)))
		fmt.Fprintf(&calls, "run(main_%d, argc, argv);\n", i)
	}
	fmt.Fprintf(&source, "int main(int argc, char **argv) {\n%s}\n", calls.String())
	compiler, path := "gcc", filepath.Join(dir, "programs"+programs[0].extension())
	if programs[0].CPP {
		compiler = "g++"
	}
	if err := os.WriteFile(path, []byte(source.String()), 0o666); err != nil {
		return "", err
	}
	binary = filepath.Join(dir, "programs.exe")
	if out, err := exec.CommandContext(ctx, compiler, "-O0", "-w", "-fmax-errors=1", "-o", binary, path).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s", compiler, err, out)
	}
	return binary, nil
}

func (p *Program) extension() string {
	if p.CPP {
		return ".cpp"
	}
	return ".c"
}
