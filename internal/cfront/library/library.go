// Package library models the C++ standard library and the OpenCL C++ bindings.
//
// The models are C++ text, compiled like a user's code on top of the C API, the C
// library and the engine's intrinsics. The folder of a file names its namespace.
// A line "//: a b" starts the piece that declares a and b; a piece is parsed when
// it is first asked for, and the body of a function when it is first lowered.
package library

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/parse"
	"github.com/cllint/cllint/internal/cfront/pp"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/source"
)

//go:embed std cl
var files embed.FS

// A Library is the set of models as one unit configures them. It is safe for concurrent use.
type Library struct{ options options }

type options struct {
	exceptions bool
	legacy     bool // cl.hpp
	pairs      bool // Program::Sources holds pointers and lengths
	oldBuild   bool // Program(source, true) passes no -cl-std
	version    int  // 0 if not stated
}

// For returns the models for a preprocessed unit.
func For(unit *pp.Result) *Library {
	o := options{version: unit.Version()}
	for _, include := range unit.Includes {
		o.legacy = o.legacy || strings.EqualFold(path.Base(include.Name), "cl.hpp")
	}
	o.exceptions = unit.Macro("CL_HPP_ENABLE_EXCEPTIONS") != nil || unit.Macro("__CL_ENABLE_EXCEPTIONS") != nil
	o.pairs = o.legacy || unit.Macro("CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY") != nil
	o.oldBuild = o.legacy || unit.Macro("CL_HPP_CL_1_2_DEFAULT_BUILD") != nil
	return &Library{o}
}

func (o options) defines() []string {
	flag := func(name string, on bool) string {
		if on {
			return name + "=1"
		}
		return name + "=0"
	}
	return []string{
		flag("EXCEPTIONS", o.exceptions), flag("LEGACY", o.legacy), flag("SOURCE_PAIRS", o.pairs),
		flag("OLD_BUILD", o.oldBuild), "VERSION=" + strconv.Itoa(o.version),
	}
}

// Has reports whether the models declare a name in namespace "std" or "cl".
func Has(namespace, name string) bool { return index()[qualified{namespace, name}] != nil }

// Declarations returns every declaration of a name in namespace "std" or "cl", as if
// written directly in it, or nil. The trees are shared.
func (l *Library) Declarations(namespace, name string) []ast.Decl {
	var decls []ast.Decl
	for _, piece := range index()[qualified{namespace, name}] {
		for _, decl := range piece.parsed(l.options).Decls {
			if declaredName(decl) == name {
				decls = append(decls, decl)
			}
		}
	}
	return decls
}

type qualified struct{ namespace, name string }

type piece struct {
	namespace string
	text      string

	mu    sync.Mutex
	trees map[options]*ast.File
}

var index = sync.OnceValue(func() map[qualified][]*piece {
	pieces := map[qualified][]*piece{}
	paths, _ := fs.Glob(files, "*/*.hpp")
	for _, file := range paths {
		namespace := path.Dir(file)
		for _, text := range strings.Split(read(file), "\n//: ")[1:] {
			names, body, _ := strings.Cut(text, "\n")
			p := &piece{namespace: namespace, text: body}
			for name := range strings.FieldsSeq(names) {
				key := qualified{namespace, name}
				pieces[key] = append(pieces[key], p)
			}
		}
	}
	return pieces
})

func read(file string) string {
	content, err := files.ReadFile(file)
	if err != nil {
		panic(err)
	}
	return string(content)
}

func (p *piece) parsed(o options) *ast.File {
	if p.namespace == "std" {
		o = options{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.trees[o] == nil {
		tree, err := p.parse(o, true)
		if err != nil {
			panic(fmt.Errorf("library model: %w", err))
		}
		if p.trees == nil {
			p.trees = map[options]*ast.File{}
		}
		p.trees[o] = tree
	}
	return p.trees[o]
}

func (p *piece) parse(o options, lazy bool) (*ast.File, error) {
	text := p.text
	if before, after, found := strings.Cut(text, answersMark); found {
		text = before + answers() + after
	}
	unit, err := pp.Run("", source.Text{Bytes: text}, pp.Config{
		Lang: token.CPP, Defines: o.defines(), Cache: &macroCache, Reader: macroReader(p.namespace),
		IncludeDirs: []string{p.namespace}, Preincludes: []string{"macros.h"}, Lazy: lazy,
	})
	if err != nil {
		return nil, err
	}
	return parse.File(unit.Tokens, token.CPP)
}

// macroCache keeps each namespace's macros.h, which all its pieces start with.
var macroCache pp.Cache

// A macroReader has one file: the macros.h of the namespace that it names.
type macroReader string

func (r macroReader) Read(string) (string, error) { return read(string(r) + "/macros.h"), nil }

func (macroReader) Locate(string, string) (string, bool) { return "", false }

func declaredName(decl ast.Decl) string {
	switch decl := decl.(type) {
	case *ast.Template:
		return declaredName(decl.Decl)
	case *ast.FuncDecl:
		return decl.Name.Ident
	case *ast.VarDecl:
		return decl.Name.Ident
	case *ast.Typedef:
		return decl.Name.Ident
	case *ast.Namespace:
		return decl.Name
	case *ast.TagDecl:
		if record, ok := decl.Type.(*ast.RecordType); ok {
			return record.Name.Ident
		}
		return decl.Type.(*ast.EnumType).Name.Ident
	}
	return ""
}
