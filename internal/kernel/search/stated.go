package search

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// A Program is one that the user has listed: its files, which are joined in order, and its options.
type Program struct {
	Files   []string
	Options string
}

// A listed is a Program as it is read.
type listed struct {
	Program
	// read returns nil if a file cannot be read. The module does not count as built.
	read  func() *Module
	asked atomic.Bool // a host has asked for one of its kernels
}

func (c *Compiler) list(programs []Program) (all []*listed) {
	for _, p := range programs {
		all = append(all, &listed{Program: p, read: sync.OnceValue(func() *Module {
			if program, ok := c.join(p); ok {
				return c.build(program)
			}
			return nil
		})})
	}
	return all
}

func (c *Compiler) join(p Program) (clc.Program, bool) {
	var texts []source.Text
	for _, path := range p.Files {
		content, err := c.config.Reader.Read(path)
		if err != nil {
			return clc.Program{}, false
		}
		if !strings.HasSuffix(content, "\n") {
			content += "\n"
		}
		texts = append(texts, source.FileText(path, content))
	}
	return clc.Program{Source: source.Concat(texts...), Options: AnchorIncludes(p.Options, c.config.ProgramsDir), From: p.Files[0]}, true
}

// buildListed builds a program as a host would that adds some options.
func (c *Compiler) buildListed(p *listed, options string) *Module {
	program := p.read().program
	if options == "" {
		return once(c, c.built, programKey(program), p.read)
	}
	program.Options = strings.TrimSpace(program.Options + " " + options)
	return once(c, c.built, programKey(program), func() *Module { return c.build(program) })
}

// BuildListed builds the listed programs that have a checked file, unless a host has, which may have added options.
func (c *Compiler) BuildListed(checked func(path string) bool) {
	for _, p := range c.listed {
		if !p.asked.Load() && slices.ContainsFunc(p.Files, checked) && p.read() != nil {
			c.buildListed(p, "")
		}
	}
}

// Stated implements launch.Compiler.
func (c *Compiler) Stated(request launch.Request, visit func(clc.Program, launch.Module)) {
	isNamed := func(path string) bool { return request.File != "" && namesFile(request.File, path) }
	if len(c.listed) == 0 && request.File == "" {
		return
	}
	definitions := c.Nearest(request.Name, request.From, append(slices.Clip(request.Hints), request.File))
	programs := c.listedWith(isNamed)
	if len(programs) == 0 {
		programs = c.listedWith(func(path string) bool {
			return slices.ContainsFunc(definitions, func(d *launch.Definition) bool { return d.Span.File == path })
		})
	}
	for _, p := range programs {
		p.asked.Store(true)
		m := c.buildListed(p, request.Options)
		visit(m.program, m)
	}
	for _, d := range definitions {
		if len(programs) > 0 || !isNamed(d.Span.File) || !slices.Contains(c.config.Files, d.Span.File) {
			continue
		}
		// Nothing says that the function adds no macros of its own.
		options := strings.Join([]string{AnchorIncludes(c.config.Options, c.config.Dir), request.Options, source.Hole}, " ")
		if program, ok := c.join(Program{Files: []string{d.Span.File}, Options: strings.TrimSpace(options)}); ok {
			visit(program, c.Compile(program))
		}
	}
}

// listedWith returns the programs that have or include a file which passes a test.
func (c *Compiler) listedWith(test func(path string) bool) []*listed {
	return slices.DeleteFunc(slices.Clone(c.listed), func(p *listed) bool { return p.read() == nil || !slices.ContainsFunc(p.read().Files, test) })
}

// addListed adds the kernels that only a listed program shows, such as those whose names a macro pastes together.
func (c *Compiler) addListed(definitions []*launch.Definition) []*launch.Definition {
	for _, p := range c.listed {
		m := p.read()
		if m == nil {
			continue
		}
		for _, k := range m.Kernels() {
			if !slices.ContainsFunc(definitions, func(d *launch.Definition) bool { return d.Name == k.Name && d.Span.File == k.Span.File }) {
				definitions = append(definitions, &launch.Definition{
					Name: k.Name, Span: k.Span, Checked: c.config.Checked == nil || c.config.Checked(k.Span.File),
					Compile: func() (launch.Module, *launch.Kernel) { return m, k },
				})
			}
		}
	}
	return definitions
}
