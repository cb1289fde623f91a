package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// meaning is what a name is known to stand for.
type meaning uint8

const (
	unknown meaning = iota
	aValue
	aValueTemplate
	aType
	aTypeTemplate
)

func (m meaning) isValue() bool    { return m == aValue || m == aValueTemplate }
func (m meaning) isType() bool     { return m == aType || m == aTypeTemplate }
func (m meaning) isTemplate() bool { return m == aValueTemplate || m == aTypeTemplate }

// scopes holds the declared names. All namespaces count as one.
type scopes struct {
	meanings map[string]meaning
	latest   *binding
}

// A binding is one declaration in a list of those in scope. It is immutable, so a list can be kept.
type binding struct {
	name            string
	meaning, hidden meaning
	earlier         *binding
}

// scopesAt returns the names as they were after a binding.
func scopesAt(latest *binding) scopes {
	s := scopes{meanings: map[string]meaning{}, latest: latest}
	for b := latest; b != nil; b = b.earlier {
		if _, hidden := s.meanings[b.name]; !hidden {
			s.meanings[b.name] = b.meaning
		}
	}
	return s
}

func (s *scopes) declare(name string, m meaning) {
	old := s.meanings[name]
	if old != m {
		s.latest = &binding{name: name, meaning: m, hidden: old, earlier: s.latest}
		s.meanings[name] = m
	}
}

// open starts a scope. Its result is for close.
func (s *scopes) open() *binding { return s.latest }

func (s *scopes) close(mark *binding) {
	for ; s.latest != mark; s.latest = s.latest.earlier {
		s.meanings[s.latest.name] = s.latest.hidden
	}
}

func (p *parser) declare(name *ast.Name, m meaning) {
	if name != nil && name.IsSimple() && !p.failure.failed {
		p.names.declare(name.Ident, m)
	}
}

func (p *parser) meaningOfWord(word string) meaning {
	if m := p.names.meanings[word]; m != unknown {
		return m
	}
	switch {
	case word == "true" || word == "false" || word == "__null" || p.cpp && (word == "this" || word == "__integer_pack" || word == "nullptr"):
		return aValue
	case word == "bool" || strings.HasSuffix(word, "_t") || isScalarOrVector(word, p.lang == token.OpenCL):
		return aType
	case p.lang != token.OpenCL && (word == "FILE" || strings.HasPrefix(word, "cl_") && clapi.LookupType(word) != nil):
		return aType
	}
	return unknown
}

func (p *parser) meaningOf(name *ast.Name) meaning {
	if len(name.Scope) == 0 {
		return p.meaningOfWord(name.Ident)
	}
	// A variable of the same name says nothing about a member of another scope.
	if m := p.meaningOfWord(name.Ident); m.isType() || name.Ident == "size_type" {
		return aType
	}
	return unknown
}

// isScalarOrVector reports whether a word is a built-in type of OpenCL C. Hosts know the unsigned scalars only.
func isScalarOrVector(word string, kernel bool) bool {
	return word == "uint" || word == "ulong" || word == "ushort" || word == "uchar" ||
		kernel && (word == "half" || isVectorName(word))
}

func isVectorName(word string) bool {
	element := strings.TrimRight(word, "0123456789")
	switch word[len(element):] {
	case "2", "3", "4", "8", "16":
		switch element {
		case "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double":
			return true
		}
	}
	return false
}
