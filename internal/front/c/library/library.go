// Package library models the C++ standard library and the OpenCL C++ bindings.
//
// The models are C++ text, compiled like a user's code on top of the C API, the C
// library and the engine's intrinsics. The folder of a file names its namespace.
// A line "//: a b" starts the piece that declares a and b; a piece is parsed when
// it is first asked for, and the body of a function when it is first lowered.
package library

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/pp"
)

// A Library is the set of models as one unit configures them. It is safe for concurrent use.
type Library struct {
	options  options
	included bool
}

type options struct {
	exceptions bool
	legacy     bool // cl.hpp
	pairs      bool // Program::Sources holds pointers and lengths
	oldBuild   bool // Program(source, true) passes no -cl-std
	sizeT      bool // there is cl::size_t
	version    int  // 0 if neither a macro nor the header says
}

// For returns the models for a preprocessed unit.
func For(unit *pp.Result) *Library {
	includes := func(header string) bool {
		return slices.ContainsFunc(unit.Includes, func(i pp.Include) bool {
			return strings.EqualFold(path.Base(i.Name), header) && i.Known
		})
	}
	o := options{version: cmp.Or(unit.Number("CL_HPP_TARGET_OPENCL_VERSION"), unit.Version()), legacy: includes("cl.hpp")}
	current := includes("opencl.hpp") || includes("cl2.hpp")
	if current {
		const byDefault = 300
		o.version = cmp.Or(o.version, byDefault)
	}
	o.sizeT = o.legacy || unit.Macro("CL_HPP_ENABLE_SIZE_T_COMPATIBILITY") != nil
	o.exceptions = unit.Macro("CL_HPP_ENABLE_EXCEPTIONS") != nil || unit.Macro("__CL_ENABLE_EXCEPTIONS") != nil
	o.pairs = o.legacy || unit.Macro("CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY") != nil
	o.oldBuild = o.legacy || unit.Macro("CL_HPP_CL_1_2_DEFAULT_BUILD") != nil
	return &Library{options: o, included: current || o.legacy}
}

// Included reports whether the unit includes a header of the OpenCL C++ bindings.
func (l *Library) Included() bool { return l.included }

func (o options) defines() []string {
	return strings.Fields(fmt.Sprintf("EXCEPTIONS=%t LEGACY=%t SOURCE_PAIRS=%t OLD_BUILD=%t SIZE_T=%t VERSION=%d",
		o.exceptions, o.legacy, o.pairs, o.oldBuild, o.sizeT, o.version))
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
