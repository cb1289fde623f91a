package gocheck

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Without cgo, a program loads OpenCL as it runs and calls it through addresses, which are not followed.
// This is told from syntax alone, since such code is often for another platform.

const dynamicAdvice = "check the built program with 'cllint run', and its kernels with launch comments"

// A dynamicUse is where a package names OpenCL to a loader.
type dynamicUse struct {
	span    source.Span
	through string
}

// addDynamicGaps gives a gap for each folder whose own files load OpenCL.
func (l *loader) addDynamicGaps(files []string) {
	for _, dir := range l.dirs {
		own := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return filepath.Dir(path) != dir })
		if use := l.dynamicUse(own); use != nil {
			l.Partial = append(l.Partial, own...)
			l.Gaps = append(l.Gaps, finding.Gap{
				Span: use.span, Cause: finding.Unmodelled, Reason: fmt.Sprintf("OpenCL is reached through %s, so its calls were not analysed; %s", use.through, dynamicAdvice),
			})
		}
	}
}

// addDynamicImports gives a gap at each import that leads to a package which loads OpenCL.
func (l *loader) addDynamicImports(relevant map[string]*packages.Package) {
	uses := map[string]*dynamicUse{}
	for p := range packages.Postorder(slices.Collect(maps.Values(relevant))) {
		if relevant[p.PkgPath] == nil || uses[p.PkgPath] != nil {
			continue
		}
		uses[p.PkgPath] = l.dynamicUse(p.GoFiles)
		for _, path := range slices.Sorted(maps.Keys(p.Imports)) {
			use := uses[p.Imports[path].PkgPath]
			if use == nil {
				continue
			}
			if uses[p.PkgPath] = use; l.asked(p) {
				l.addImportGaps(p, path, fmt.Sprintf("%s reaches OpenCL through %s, so its calls were not analysed; %s", path, use.through, dynamicAdvice))
			}
		}
	}
}

// addImportGaps gives a gap wherever a package's files have the import.
func (l *loader) addImportGaps(p *packages.Package, imported, reason string) {
	l.Partial = append(l.Partial, p.GoFiles...)
	for _, path := range p.GoFiles {
		fset, file := l.parse(path)
		for _, spec := range file.Imports {
			if unquoted(spec.Path) == imported {
				l.Gaps = append(l.Gaps, finding.Gap{Span: spanAt(fset, spec.Pos()), Cause: finding.Unmodelled, Reason: reason})
			}
		}
	}
}

// dynamicUse returns nil unless the files both use a loader and have OpenCL's library or one of its calls in a string.
func (l *loader) dynamicUse(files []string) *dynamicUse {
	var use dynamicUse
	if !golang.MentionsOpenCL(files...) {
		return nil
	}
	for _, path := range files {
		fset, file := l.parse(path)
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ImportSpec:
				if name := filepath.Base(unquoted(node.Path)); slices.Contains([]string{"purego", "ffi"}, name) {
					use.through = name
				}
			case *ast.SelectorExpr:
				if slices.Contains([]string{"NewLazyDLL", "NewLazySystemDLL", "LoadDLL", "MustLoadDLL", "LoadLibrary", "LoadLibraryEx"}, node.Sel.Name) {
					use.through = cmp.Or(use.through, "a DLL that is loaded at run time")
				}
			case *ast.BasicLit:
				if !use.span.IsValid() && namesOpenCL(unquoted(node)) {
					use.span = spanAt(fset, node.Pos())
				}
			}
		}
	}
	if use.through == "" || !use.span.IsValid() {
		return nil
	}
	return &use
}

func namesOpenCL(text string) bool {
	lower := strings.ToLower(text)
	return clapi.Lookup(text) != nil || strings.Contains(lower, "libopencl") || strings.Contains(lower, "opencl.dll") || strings.Contains(lower, "opencl.framework")
}

// parse returns as much of a file as parses.
func (l *loader) parse(path string) (*token.FileSet, *ast.File) {
	fset := token.NewFileSet()
	text, _ := l.files.Read(path)                                              // the go command says why
	file, _ := parser.ParseFile(fset, path, text, parser.SkipObjectResolution) // likewise
	return fset, file
}

func unquoted(literal *ast.BasicLit) string { return strings.Trim(literal.Value, "\"`") }

func spanAt(fset *token.FileSet, pos token.Pos) source.Span {
	at := fset.PositionFor(pos, false)
	return source.Span{File: at.Filename, Line: int32(at.Line), Col: int32(at.Column)}
}
