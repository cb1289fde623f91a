package lower

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/golang/binding"
)

// IsBinding reports whether tables stand for a package, so that its code is not to be lowered.
func IsBinding(p *types.Package) bool { return binding.FamilyOf(p) != binding.None }

// IsCgo reports whether a package that was checked from source has a file that imports "C".
func IsCgo(p *types.Package) bool {
	return slices.ContainsFunc(p.Imports(), func(imported *types.Package) bool { return imported.Path() == "runtime/cgo" })
}

// HoldsKernels reports whether a package declares kernel text, which other packages may build.
func HoldsKernels(files []*ast.File) bool {
	return slices.ContainsFunc(files, func(file *ast.File) bool { return slices.ContainsFunc(file.Decls, declaresKernel) })
}

func declaresKernel(decl ast.Decl) bool {
	if _, ok := decl.(*ast.GenDecl); !ok {
		return false
	}
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if looksLikeKernel(node.Value) {
				return true
			}
		case *ast.Comment:
			if strings.HasPrefix(node.Text, embedDirective) && strings.Contains(node.Text, ".cl") {
				return true
			}
		}
	}
	return false
}

func looksLikeKernel(text string) bool {
	return strings.Contains(text, "kernel void") || strings.Contains(text, "__kernel ")
}
