package navigate

import (
	"context"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/assist"
	"github.com/cllint/cllint/internal/kernel/catalog"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/index"
)

// A Symbol is something that the project's OpenCL C declares.
type Symbol struct {
	assist.Entry
	// Container is the struct or union of a member.
	Container string
}

// Flatten lists the entries of an outline with their members.
func Flatten(entries []assist.Entry) (symbols []Symbol) {
	for _, e := range entries {
		symbols = append(symbols, Symbol{Entry: e})
		for _, member := range e.Members {
			symbols = append(symbols, Symbol{member, e.Name})
		}
	}
	return symbols
}

// A SymbolCache keeps the symbols of files that have not changed. It is safe for concurrent use, and a nil one keeps nothing.
type SymbolCache struct{ byPath sync.Map }

type cachedSymbols struct {
	content string
	symbols []Symbol
}

// Declared returns the symbols of the files whose text is wanted. Each file is read on its own, without its headers.
func (p *Project) Declared(ctx context.Context, cache *SymbolCache, wanted func(text string) bool) (symbols []Symbol) {
	var kernelFiles, hosts []string
	for _, path := range p.Files(ctx) {
		if kind := filetype.Of(path); kind == filetype.Kernel {
			kernelFiles = append(kernelFiles, path)
		} else if kind != filetype.Other {
			hosts = append(hosts, path)
		}
	}
	includes := p.includesOf(kernelFiles)
	for _, path := range append(kernelFiles, hosts...) {
		if text := p.text(path); ctx.Err() == nil && !p.Config.Excludes(path) && wanted(text) {
			isKernelText := filetype.Of(path) == filetype.Kernel || filetype.Of(path) == filetype.Header && index.Includes(includes, path)
			symbols = append(symbols, cache.symbolsOf(path, text, isKernelText)...)
		}
	}
	return symbols
}

// includesOf returns the lines of some files that may be an #include.
func (p *Project) includesOf(paths []string) string {
	var lines strings.Builder
	for _, path := range paths {
		for line := range strings.Lines(p.text(path)) {
			if strings.Contains(line, "include") {
				lines.WriteString(line + "\n")
			}
		}
	}
	return lines.String()
}

func (c *SymbolCache) symbolsOf(path, content string, isKernelText bool) (symbols []Symbol) {
	if c != nil {
		if kept, ok := c.byPath.Load(path); ok && kept.(cachedSymbols).content == content {
			return kept.(cachedSymbols).symbols
		}
	}
	texts := []source.Text{source.FileText(path, compile.Unwrap(content))}
	if !isKernelText {
		texts = catalog.Programs(path, content)
	}
	for _, text := range texts {
		alone := assist.NewSource(clc.Program{Source: text, Options: source.Hole, From: path}, nil, nil)
		symbols = append(symbols, Flatten(assist.Outline(path, alone))...)
	}
	if c != nil {
		c.byPath.Store(path, cachedSymbols{content, symbols})
	}
	return symbols
}
