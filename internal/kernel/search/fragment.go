package search

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// A Completion is a fragment with made-up stand-ins for what its host supplies.
type Completion struct {
	*Module
	Assumed evidence.Set // names the stand-ins
}

const (
	// maxFragment bounds the bytes of a text that is compiled again with stand-ins.
	maxFragment = 100_000
	// maxFiles may hold parts of it.
	maxFiles = 3
	// maxUnknown names may be missing from it.
	maxUnknown = 16
	// maxNeighbours are read in search of its prelude.
	maxNeighbours = 64
	// maxConstants may be made up. More are related in ways that we cannot know.
	maxConstants = 2
)

// Completions returns the module with its unknown names filled in, in two ways that differ in every
// constant. It returns none if the module is whole, shares no memory, or lacks too much.
func (c *Compiler) Completions(m *Module) []Completion {
	text := m.program.Source.Bytes
	if len(m.Unknown) == 0 || len(m.Unknown) > maxUnknown || len(text) > maxFragment || len(m.Files) > maxFiles {
		return nil
	}
	if !source.HasWord(text, "local") && !source.HasWord(text, "__local") && !source.HasWord(text, "barrier") {
		return nil
	}
	f := &fragment{c: c, Module: m, draft: m.program}
	if m.path != "" {
		f.draft.Source = source.FileText(m.path, compile.Unwrap(text))
		f.draft.Options = AnchorIncludes(m.program.Options, c.config.Dir)
		f.addPrelude()
	}
	constants := f.defineTypes()
	if len(constants) > maxConstants || len(constants)+len(f.assumed) == 0 {
		return nil
	}
	var completions []Completion
	for _, values := range [][maxConstants]int{{16, 16}, {8, 32}} {
		draft, assumed := f.draft, slices.Clone(f.assumed)
		for i, name := range constants {
			definition := fmt.Sprintf("%s=%d", name, values[i])
			draft.Options, assumed = draft.Options+" -D"+definition, append(assumed, definition)
		}
		supplied := evidence.Assume(evidence.KernelOptions, m.program.Source.Span(0, 1), "the host supplies something like %s", strings.Join(assumed, ", "))
		completions = append(completions, Completion{Module: c.build(draft), Assumed: supplied})
	}
	return completions
}

// A fragment is being completed. Its Module is that of the latest draft.
type fragment struct {
	*Module
	c       *Compiler
	draft   clc.Program
	assumed []string
}

// recompile leaves the options open, so that the names which are still missing are unknown and not wrong.
func (f *fragment) recompile() {
	open := f.draft
	open.Options += " " + source.Hole
	f.Module = f.c.build(open)
}

func (f *fragment) define(definition string) {
	f.draft.Options += " -D" + definition
	f.assumed = append(f.assumed, definition)
}

// addPrelude puts in front the kernel file, in the same folder or above, that has no kernels and defines most of the unknown names.
func (f *fragment) addPrelude() {
	var best source.Text
	most, home := 0, f.draft.From
	neighbours := slices.DeleteFunc(slices.Clone(f.c.config.Files), func(path string) bool {
		return path == home || !strings.HasPrefix(home, filepath.Dir(path)+string(filepath.Separator))
	})
	for _, path := range neighbours[:min(len(neighbours), maxNeighbours)] {
		content, err := f.c.config.Reader.Read(path)
		if err != nil || len(content) > maxFragment {
			continue
		}
		defined := 0
		for _, name := range f.Unknown {
			if source.HasWord(content, "define "+name) || strings.Contains(content, " "+name+";") && source.HasWord(content, "typedef") {
				defined++
			}
		}
		if defined > most && len(f.c.File(path).Kernels()) == 0 {
			best, most = source.FileText(path, compile.Unwrap(content)+"\n"), defined
		}
	}
	if most > 0 {
		f.assumed = append(f.assumed, filepath.Base(best.Runs[0].File))
		f.draft.Source = source.Concat(best, f.draft.Source)
		f.recompile()
	}
}

// defineTypes makes int of the unknown names that are used as types, and returns those that are used as constants.
func (f *fragment) defineTypes() (constants []string) {
	for _, name := range f.Unknown {
		quoted := regexp.QuoteMeta(name)
		is := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(f.draft.Source.Bytes) }
		switch {
		case len(constants) > maxConstants:
			return constants
		case is(`(global|local|constant)\s+(const\s+)?` + quoted + `\s*(\*|\w+\s*[\[;])`):
			f.define(name + "=int")
		case name == strings.ToUpper(name) && is(`[-+*/%<>=\[]\s*`+quoted+`\s*[-+*/%<>;\])]`):
			constants = append(constants, name)
		}
	}
	return constants
}
