package navigate

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/catalog"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/xref"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/index"
)

// checkLaunchComment returns why a kernel's parameter must keep its name.
func (r *renaming) checkLaunchComment() error {
	kernel, param := r.Kernel()
	if param < 0 {
		return nil
	}
	lines := source.NewLines(r)
	for at := kernel.Func.Start; at.Line > 0 && !strings.HasPrefix(lines.Line(at.File, at.Line), "}"); at.Line-- {
		if text := lines.Line(at.File, at.Line); strings.Contains(text, search.LaunchMarker) && source.HasWord(text, r.Name) {
			return fmt.Errorf("the launch comment at %s names it too; change both by hand", r.place(at))
		}
	}
	return nil
}

// checkHostCode looks for a host that compiles one of the places, itself or through its headers.
func (r *renaming) checkHostCode(places []source.Span) error {
	if r.isLocal() {
		return nil
	}
	var files []string
	for _, at := range places {
		files = append(files, at.File)
	}
	paths := slices.Clone(r.files())
	for _, changed := range slices.DeleteFunc(slices.Compact(files), r.isQuoted) {
		for included := []string{changed}; len(included) > 0; included = included[1:] {
			for i, path := range paths {
				kind := filetype.Of(path)
				if kind == filetype.Other || !r.includes(path, included[0]) || kind != filetype.C && kind != filetype.CPP && r.isQuoted(path) {
					continue
				}
				if kind != filetype.Header && kind != filetype.Kernel {
					return fmt.Errorf("the host %s includes %s too, and host code is not renamed", source.Relative(path, r.Root), source.Relative(changed, r.Root))
				}
				included, paths[i] = append(included, path), "" // which is then passed over
			}
		}
	}
	return nil
}

// includes reports whether a file may include another, and not a namesake that lies beside it.
func (r *renaming) includes(path, header string) bool {
	beside := filepath.Join(filepath.Dir(path), filepath.Base(header))
	return index.Includes(r.text(path), header) && (beside == header || r.text(beside) == "" || !strings.Contains(r.text(path), `"`+filepath.Base(header)+`"`))
}

// isQuoted reports whether a host that includes a file gets its OpenCL C as strings, and not as code.
func (r *renaming) isQuoted(path string) bool {
	text := r.text(path)
	return slices.ContainsFunc(catalog.Programs(path, text), func(program source.Text) bool { return program.Bytes != text })
}

// optionUsing matches an option that has a name in the value of its macro.
func optionUsing(name string) *regexp.Regexp {
	return regexp.MustCompile(`-D *\w+=(\S*[^\w\s])?` + regexp.QuoteMeta(name) + `\b`)
}

// checkHostStrings looks for the name in options and pieces of kernels that no build was seen to take.
func (r *renaming) checkHostStrings() error {
	var holders []string
	for _, program := range r.targetPrograms() {
		holders = append(holders, program.hosts...)
	}
	defining := regexp.MustCompile(`(-D *|# *define\s+)` + regexp.QuoteMeta(r.Name) + `\b|` + optionUsing(r.Name).String())
	for _, path := range r.files() {
		content, kind := r.text(path), filetype.Of(path)
		// The files of a Go package that this system does not build may hold other pieces.
		isHolder := slices.ContainsFunc(holders, func(holder string) bool {
			return holder == path || kind == filetype.Go && filepath.Dir(holder) == filepath.Dir(path)
		})
		if kind == filetype.Kernel || !strings.Contains(content, r.Name) || !isHolder && (r.isLocal() || r.Symbols[0].Kind == xref.Member) {
			continue
		}
		texts := []source.Text{source.FileText(path, content)}
		if kind != filetype.Other {
			texts = catalog.Literals(path, content)
		}
		for _, text := range texts {
			for _, match := range defining.FindAllStringIndex(text.Bytes, -1) {
				if at := text.Span(match[1]-len(r.Name), match[1]); r.mentions[at] == nil && !r.isLocal() {
					return fmt.Errorf("a build option or a macro at %s may name it too", r.place(at))
				}
			}
			for off := range source.WordOffsets(text.Bytes, r.Name) {
				if at := text.Span(off, off+len(r.Name)); isHolder && r.mentions[at] == nil && r.mayBeCode(text.Bytes, off) {
					return fmt.Errorf("the string at %s may be a piece of the kernel, and no build was seen to take it", r.place(at))
				}
			}
		}
	}
	return nil
}

// mayBeCode tells a name in a piece of OpenCL C from one in a comment, a message or a format.
func (r *renaming) mayBeCode(text string, off int) bool {
	before, after := text[:off], text[off+len(r.Name):]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	switch {
	case strings.HasSuffix(before, "%") || strings.Contains(line, "//") || strings.LastIndex(before, "/*") > strings.LastIndex(before, "*/"):
		return false
	case r.Symbols[0].Kind == xref.Kernel:
		return strings.HasPrefix(strings.TrimLeft(after, " "), "(") && strings.ContainsAny(text, ";{")
	}
	return strings.ContainsAny(text, ";[{*") || slices.ContainsFunc(slices.Collect(source.Words(text)), func(word string) bool { return compile.Type(word) != nil })
}
