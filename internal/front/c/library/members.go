package library

import (
	"sync"

	"github.com/cllint/cllint/internal/front/c/ast"
)

type members struct {
	essential []ast.Decl
	methods   map[string][]ast.Decl
}

var sortedMembers sync.Map // *ast.RecordType to *members

// Members sets the ordinary methods of a model's class, by name, apart from what its
// layout and its copies depend on. A unit uses few of them. The results are shared.
func Members(class *ast.RecordType) (essential []ast.Decl, methods map[string][]ast.Decl) {
	sorted, ok := sortedMembers.Load(class)
	if !ok {
		sorted, _ = sortedMembers.LoadOrStore(class, sortMembers(class))
	}
	return sorted.(*members).essential, sorted.(*members).methods
}

func sortMembers(class *ast.RecordType) *members {
	m := &members{methods: map[string][]ast.Decl{}}
	for _, member := range class.Members {
		if name := declaredName(member); isOrdinaryMethod(member) {
			m.methods[name] = append(m.methods[name], member)
		} else {
			m.essential = append(m.essential, member)
		}
	}
	return m
}

func isOrdinaryMethod(member ast.Decl) bool {
	switch member := member.(type) {
	case *ast.Template:
		return isOrdinaryMethod(member.Decl)
	case *ast.FuncDecl:
		return member.Type.Result != nil && member.Name.Ident != "operator=" && member.Name.Ident != ast.Conversion
	}
	return false
}
