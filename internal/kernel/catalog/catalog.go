// Package catalog finds every kernel definition of a project, in kernel files and in hosts, without compiling any.
package catalog

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/outline"
)

// A Catalog reads the project when it is first asked. It is safe for concurrent use.
type Catalog struct {
	Library *outline.Library

	files source.Reader
	texts func() []*Text
}

// A Text is a kernel file, or a stretch of OpenCL C in a host.
type Text struct {
	*outline.Unit
	// Embedded is empty for a kernel file.
	Embedded source.Text
}

// An Entry is a kernel's definition.
type Entry struct {
	Name string
	Span source.Span
	// Own is the text that has it, or nil if that is only a header. Includers have it through an #include.
	Own       *Text
	Includers []*Text
}

// New returns the catalogue of some kernel files and hosts, which are read with the given build options. hosts may be nil.
func New(files source.Reader, kernels []string, hosts func() []string, options string) *Catalog {
	c := &Catalog{files: files}
	c.Library = outline.NewLibrary(sync.OnceValue(func() (units []*outline.Unit) {
		for _, text := range c.texts() {
			units = append(units, text.Unit)
		}
		return units
	}))
	c.texts = sync.OnceValue(func() (texts []*Text) {
		outlines := &compile.Outlines{Files: files, Library: c.Library, InLibrary: true}
		paths := kernels
		if hosts != nil {
			paths = slices.Concat(kernels, hosts())
		}
		for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
			texts = append(texts, textsIn(path, slices.Contains(kernels, path), outlines, options)...)
		}
		return texts
	})
	return c
}

// textsIn goes by a file's content too: a kernel file may be quoted for a host to include, and a header may be OpenCL C.
func textsIn(path string, isKernelFile bool, outlines *compile.Outlines, options string) (texts []*Text) {
	var own *outline.Unit
	if isKernelFile {
		own = outlines.OfFile(path, options)
	}
	if own == nil || own.Own().Quotes {
		content, _ := outlines.Files.Read(path) // the check reports what it cannot read
		embedded, bare := embeddedIn(path, content)
		for _, text := range embedded {
			texts = append(texts, &Text{outlines.Of(clc.Program{Source: text, Options: options, From: path}), text})
		}
		if bare && own == nil {
			own = outlines.OfFile(path, options)
		}
	}
	if own != nil {
		texts = slices.Insert(texts, 0, &Text{Unit: own}) // of two texts with one definition, the later is its own
	}
	return texts
}

// Entries lists the definitions in the order of their places.
func (c *Catalog) Entries() []*Entry {
	type key struct {
		name string
		span source.Span
	}
	found, renamed := map[key]*Entry{}, map[source.Span]bool{}
	for _, text := range c.texts() {
		heads := text.Heads()
		for _, h := range heads {
			// Code under "#if 0" that has a successor is a comment.
			if !h.Span.IsValid() || h.Dead && slices.ContainsFunc(heads, func(other outline.Head) bool { return other.Name == h.Name && !other.Dead }) {
				continue
			}
			e := found[key{h.Name, h.Span}]
			if e == nil {
				e = &Entry{Name: h.Name, Span: h.Span}
				found[key{h.Name, h.Span}] = e
			}
			if h.Span.File == text.Path() {
				e.Own = text
			} else if !slices.Contains(e.Includers, text) {
				e.Includers, renamed[h.Span] = append(e.Includers, text), true
			}
		}
	}
	// In a template that is read alone, the macro for the kernel's name passes for the name.
	maps.DeleteFunc(found, func(_ key, e *Entry) bool { return renamed[e.Span] && len(e.Includers) == 0 })
	return c.withoutCopies(slices.SortedFunc(maps.Values(found), func(a, b *Entry) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Name, b.Name))
	}))
}

// withoutCopies drops the files that a build has made of kernel files. Such a file calls no OpenCL, has only kernels
// that kernel files have too, and either is named after one of those or says that it was generated.
func (c *Catalog) withoutCopies(entries []*Entry) []*Entry {
	originals, embedded := map[string][]string{}, map[string][]string{}
	for _, e := range entries {
		if e.Own != nil && e.Own.Embedded.Bytes != "" {
			embedded[e.Span.File] = append(embedded[e.Span.File], e.Name)
		} else {
			originals[e.Name] = append(originals[e.Name], e.Span.File)
		}
	}
	copies := map[string]bool{}
	for path, names := range embedded {
		if slices.ContainsFunc(names, func(name string) bool { return originals[name] == nil }) {
			continue
		}
		content, _ := c.files.Read(path) // it has been read before
		namedAfter := slices.ContainsFunc(originals[names[0]], func(original string) bool {
			stem, _, _ := strings.Cut(filepath.Base(original), ".")
			return strings.Contains(filepath.Base(path), stem)
		})
		copies[path] = (namedAfter || saysGenerated(content)) && !prescan.Skim(path, content, nil).HasSites()
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool { return copies[e.Span.File] })
}

func saysGenerated(content string) bool {
	const preamble = 2000
	start := strings.ToLower(content[:min(len(content), preamble)])
	return strings.Contains(start, "generated") || strings.Contains(start, "do not edit")
}
