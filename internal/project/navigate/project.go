// Package navigate answers an editor's questions that reach across files: which programs a file is a part of,
// where a name is used, which lines of a host belong to a kernel, and what a new name must change.
package navigate

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/catalog"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/discover"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/pipeline"
)

// A Project is the files as they now stand, with what a check has learnt of them, perhaps before the latest edits.
type Project struct {
	Root   string
	Config *config.Config
	// Checked holds the files as the check read them. The rest of it is empty if there has been none.
	Checked *pipeline.Result
	// Overlay holds the text of the open documents.
	Overlay map[string]string
}

// Read implements source.Reader.
func (p *Project) Read(path string) (string, error) {
	if text, ok := p.Overlay[path]; ok {
		return text, nil
	}
	return p.Checked.Files.Read(path)
}

// Locate implements source.Reader.
func (p *Project) Locate(name, from string) (string, bool) { return p.Checked.Files.Locate(name, from) }

func (p *Project) text(path string) string {
	text, _ := p.Read(path) // a file that cannot be read has nothing to find
	return text
}

// A Kernels is the OpenCL C of one file, in each of the programs that it is a part of.
type Kernels struct {
	Path string
	// Built are the programs that hosts build. Guessed returns the text as it is read with no host.
	Built   []*assist.Source
	Guessed func() []*assist.Source

	every   []*assist.Source // Built, without its bound
	mu      sync.Mutex
	sources map[sourceKey]*assist.Source
}

// A sourceKey is equal for the states of one program, most of the time.
type sourceKey struct {
	from, options string
	number        int
}

// maxBuilds bounds the programs in which one file is read for a quick answer.
const maxBuilds = 4

// Kernels finds the OpenCL C of a file. What it found for an earlier state may be given, and makes answers quicker.
func (p *Project) Kernels(path string, earlier *Kernels) *Kernels {
	k := &Kernels{Path: path, sources: map[sourceKey]*assist.Source{}}
	before := map[sourceKey]*assist.Source{}
	if earlier != nil {
		earlier.mu.Lock()
		before = maps.Clone(earlier.sources)
		earlier.mu.Unlock()
	}
	open := func(programs []clc.Program) (sources []*assist.Source) {
		k.mu.Lock()
		defer k.mu.Unlock()
		for _, program := range programs {
			key := sourceKey{from: program.From, options: program.Options}
			for k.sources[key] != nil {
				key.number++
			}
			k.sources[key] = assist.NewSource(program, p, before[key])
			sources = append(sources, k.sources[key])
		}
		return sources
	}
	built, options := p.builds(path)
	k.every = open(built)
	k.Built = k.every[:min(len(built), maxBuilds)]
	k.Guessed = sync.OnceValue(func() []*assist.Source { return open(p.guesses(path, options)) })
	return k
}

// All returns the programs in which the file is read.
func (k *Kernels) All() []*assist.Source {
	if len(k.Built) > 0 && filetype.Of(k.Path) == filetype.Kernel {
		return k.Built
	}
	return slices.Concat(k.Built, k.Guessed()) // no host need build each of a file's strings
}

// everyProgram is All with no bound.
func (k *Kernels) everyProgram() []*assist.Source {
	return slices.Concat(k.every, k.All()[len(k.Built):])
}

// builds returns the programs that hold a file, with the edits since the check, and the options for a text that is none of them.
func (p *Project) builds(path string) (programs []clc.Program, options string) {
	options = search.AnchorIncludes(p.Config.KernelOptions, p.Root)
	isShared := p.Checked.Navigation.InHost && path == p.Checked.Navigation.Focus && filetype.Of(path) == filetype.Header
	for _, built := range p.Checked.Navigation.Programs {
		if _, holds := slices.BinarySearch(built.Files, path); !holds {
			continue
		}
		for _, program := range built.Parts() {
			isText := slices.ContainsFunc(program.Source.Runs, func(run source.Run) bool { return run.File == path })
			// The host's compiler reads its own headers, and the kernel's view of them would only double each answer.
			if !isText && (isShared || !strings.Contains(program.Source.Bytes+program.Options, "include")) {
				continue
			}
			if programs == nil {
				options = program.Options
			}
			if program, ok := p.edited(program); ok && !slices.ContainsFunc(programs, func(other clc.Program) bool { return same(program, other) }) {
				programs = append(programs, program)
			}
		}
	}
	return programs, options
}

func same(a, b clc.Program) bool {
	return a.Options == b.Options && a.Source.Bytes == b.Source.Bytes && slices.Equal(a.Source.Runs, b.Source.Runs)
}

func (p *Project) edited(program clc.Program) (_ clc.Program, ok bool) {
	for path, now := range p.Overlay {
		isCopied := func(text string) bool {
			return filetype.Of(path) == filetype.Kernel || !strings.ContainsAny(text, "\"`\\\n")
		}
		before, _ := p.Checked.Files.Read(path) // or the program has nothing of it
		if program.Source, ok = program.Source.Edited(path, before, now, isCopied); !ok {
			return program, false
		}
	}
	return program, true
}

func (p *Project) guesses(path, options string) (programs []clc.Program) {
	add := func(from string, text source.Text) {
		// The hole says that a host may add options.
		programs = append(programs, clc.Program{Source: text, Options: options + " " + source.Hole, From: from})
	}
	whole := func(path string) source.Text { return source.FileText(path, compile.Unwrap(p.text(path))) }
	n := p.Checked.Navigation
	if len(n.Includers) > 0 && !n.InHost && path == n.Focus {
		add(n.Includers[0], whole(n.Includers[0]))
	}
	if filetype.Of(path) == filetype.Kernel {
		add(path, whole(path))
		return programs
	}
	for _, text := range catalog.Programs(path, p.text(path)) {
		add(path, text)
	}
	return programs
}

// Near returns a cursor for each build that holds a place, with those that switch it off only if all do.
func (k *Kernels) Near(at source.Span) []assist.Cursor { return located(k, at, (*assist.Source).Near) }

// NearInOne is Near for the first build that takes the place.
func (k *Kernels) NearInOne(at source.Span) []assist.Cursor {
	found := false
	return located(k, at, func(s *assist.Source, at source.Span) (c assist.Cursor, ok bool) {
		if !found {
			c, ok = s.Near(at)
			found = ok && c.Active
		}
		return c, ok
	})
}

// At is Near with cursors that know all of their programs.
func (k *Kernels) At(at source.Span) []assist.Cursor { return located(k, at, (*assist.Source).At) }

func located(k *Kernels, at source.Span, locate func(*assist.Source, source.Span) (assist.Cursor, bool)) (cursors []assist.Cursor) {
	for _, s := range k.Built {
		if c, ok := locate(s, at); ok {
			cursors = append(cursors, c)
		}
	}
	for i := 0; cursors == nil && i < len(k.Guessed()); i++ {
		if c, ok := locate(k.Guessed()[i], at); ok {
			cursors = append(cursors, c)
		}
	}
	if slices.ContainsFunc(cursors, func(c assist.Cursor) bool { return c.Active }) {
		return slices.DeleteFunc(cursors, func(c assist.Cursor) bool { return !c.Active })
	}
	return cursors
}

// Files lists those of the project that may be a part of a program, in any language, with the open ones.
func (p *Project) Files(ctx context.Context) []string {
	paths := discover.List(ctx, p.Root)
	for path := range p.Overlay {
		if source.Within(path, p.Root) {
			paths = append(paths, path)
		}
	}
	for _, program := range p.Checked.Navigation.Programs {
		paths = append(paths, program.Files...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
