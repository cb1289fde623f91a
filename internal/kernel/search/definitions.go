package search

import (
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/catalog"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/outline"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// Definitions returns every kernel definition in the project, switched off or not, in a stable order.
func (c *Compiler) Definitions() []*launch.Definition { return c.definitions() }

func (c *Compiler) define() (definitions []*launch.Definition) {
	modules := map[*catalog.Text]func() *Module{}
	moduleOf := func(text *catalog.Text) *Module {
		if text.Embedded.Bytes == "" {
			return c.named(text.Path())
		}
		return once(c, modules, text, func() *Module {
			return c.build(clc.Program{Source: text.Embedded, Options: c.config.Options + " " + source.Hole, From: text.Path()})
		})
	}
	for _, e := range c.catalog.Entries() {
		definitions = append(definitions, &launch.Definition{
			Name: e.Name, Span: e.Span, Checked: c.isChecked(e),
			Compile: sync.OnceValues(func() (launch.Module, *launch.Kernel) { return compileEntry(e, moduleOf) }),
		})
	}
	return c.addListed(definitions)
}

// isChecked counts a header as a part of the texts that include it.
func (c *Compiler) isChecked(e *catalog.Entry) bool {
	checked := func(text *catalog.Text) bool {
		return text != nil && (c.config.Checked == nil || c.config.Checked(text.Path()))
	}
	return checked(e.Own) || slices.ContainsFunc(e.Includers, checked)
}

// compileEntry reads a kernel in its own text. If that leaves much open, the texts that include it may settle it.
func compileEntry(e *catalog.Entry, moduleOf func(*catalog.Text) *Module) (launch.Module, *launch.Kernel) {
	if e.Own == nil {
		return compileIn(e, e.Includers, moduleOf)
	}
	m, k := compileIn(e, []*catalog.Text{e.Own}, moduleOf)
	if len(e.Includers) > 0 && isOpen(k) {
		if includer, included := compileIn(e, e.Includers, moduleOf); included != nil && len(included.Signatures()) > 0 {
			return includer, included
		}
	}
	return m, k
}

// isOpen reports whether a kernel has no signatures, or one with a parameter whose size is not known.
func isOpen(k *launch.Kernel) bool {
	return k == nil || len(k.Signatures()) == 0 || slices.ContainsFunc(k.Signatures(), func(signature *launch.Kernel) bool {
		return slices.ContainsFunc(signature.Params, func(p launch.Param) bool { return p.Class <= launch.ByValue && p.Type.Size == 0 })
	})
}

// compileIn returns a module only for a single text, in which the kernel compiles without more options.
func compileIn(e *catalog.Entry, texts []*catalog.Text, moduleOf func(*catalog.Text) *Module) (module launch.Module, compiled *launch.Kernel) {
	if len(texts) == 1 {
		if module, compiled = compiledKernel(e, moduleOf(texts[0])); compiled != nil && len(compiled.Signatures()) > 0 {
			return module, compiled
		}
	}
	var units []*outline.Unit
	for _, text := range texts {
		units = append(units, text.Unit)
	}
	all := compile.Signatures(e.Name, units...)
	if len(all) == 0 {
		return module, compiled
	}
	own := all[max(0, slices.IndexFunc(all, func(k *launch.Kernel) bool { return k.Span == e.Span }))]
	return nil, &launch.Kernel{
		Name: e.Name, Span: e.Span, Params: own.Params, Uncertain: len(all) > 1, Alternatives: func() []*launch.Kernel { return all },
	}
}

func compiledKernel(e *catalog.Entry, m *Module) (launch.Module, *launch.Kernel) {
	if m != nil {
		for _, k := range m.Kernels() {
			if k.Name == e.Name && k.Span == e.Span {
				return m, k
			}
		}
	}
	return nil, nil
}
