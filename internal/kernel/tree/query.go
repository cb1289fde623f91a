package tree

import "strings"

// Extent returns, for a VectorLoad or VectorStore, its pointer and offset, and that
// it touches count elements from pointer + offset*stride.
func (c *BuiltinCall) Extent() (pointer, offset Expr, stride, count int64) {
	count = c.T.Lanes()
	if c.Family == VectorStore {
		count = c.Args[0].Type().Lanes()
	}
	stride = count
	if count == 3 && strings.Contains(c.Name, "a_half") {
		stride = 4
	}
	last := len(c.Args) - 1
	return c.Args[last], c.Args[last-1], stride, count
}

// Sampled reports whether the arguments of an ImageRead have a sampler before the coordinate.
func Sampled(args []Expr) bool { return len(args) > 2 && args[1].Type().Kind != Vector }

// Object returns the qualifiers of the object that e designates, and false if e is only a value.
func Object(e Expr) (Qualifiers, bool) {
	switch e := e.(type) {
	case *Ref:
		return e.Var.Qualifiers, true
	case *Deref:
		return e.X.Type().Target, true
	case *Index:
		if t := e.X.Type(); t.Kind == Pointer {
			return t.Target, true
		}
		return Object(e.X)
	case *Member:
		return Object(e.X)
	case *Swizzle:
		return Object(e.X)
	case *StringLit:
		return Qualifiers{Space: Constant}, true
	case *Literal:
		return Qualifiers{}, true
	}
	return Qualifiers{}, false
}

// Root returns the variable that e is, or is a part of, or nil if a pointer is followed on the way.
func Root(e Expr) *Var {
	switch e := e.(type) {
	case *Ref:
		return e.Var
	case *Index:
		if e.X.Type().Kind != Pointer {
			return Root(e.X)
		}
	case *Member:
		return Root(e.X)
	case *Swizzle:
		return Root(e.X)
	}
	return nil
}
