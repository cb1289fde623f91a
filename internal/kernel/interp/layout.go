package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A leaf is a scalar inside a type.
type leaf struct {
	offset int64
	t      *tree.Type
}

// maxLeaves bounds the types whose values are followed.
const maxLeaves = 256

// layouts remembers the scalars of each type.
type layouts map[*tree.Type][]leaf

// leaves returns the scalars of a type, or none if it is too large or not known.
func (l layouts) leaves(t *tree.Type) []leaf {
	list, ok := l[t]
	if !ok {
		if list = appendLeaves(nil, t, 0); len(list) > maxLeaves {
			list = nil
		}
		l[t] = list
	}
	return list
}

func appendLeaves(list []leaf, t *tree.Type, offset int64) []leaf {
	switch {
	case t.Size == 0:
	case t.Kind == tree.Vector || t.Kind == tree.Array:
		for i := int64(0); i < min(t.Len, maxLeaves+1) && len(list) <= maxLeaves; i++ {
			list = appendLeaves(list, t.Elem, offset+i*t.Elem.Size)
		}
	case t.Kind == tree.Struct:
		for _, f := range t.Fields {
			if len(list) <= maxLeaves {
				list = appendLeaves(list, f.Type, offset+f.Offset)
			}
		}
	case t.Kind == tree.Union:
		word := tree.IntOf(granule(t), true)
		return appendLeaves(list, tree.ArrayOf(word, t.Size/word.Size), offset)
	default:
		list = append(list, leaf{offset, t})
	}
	return list
}

// granule returns the size of the smallest scalar in a type.
func granule(t *tree.Type) int64 {
	switch t.Kind {
	case tree.Vector, tree.Array:
		return granule(t.Elem)
	case tree.Struct, tree.Union:
		size := int64(8)
		for _, f := range t.Fields {
			size = min(size, granule(f.Type))
		}
		return size
	}
	return min(max(t.Size, 1), 8)
}

// leafAt returns the scalar that covers an offset in an array of t. Padding counts as bytes.
func leafAt(t *tree.Type, offset int64) leaf {
	if t.Size == 0 {
		return leaf{offset, tree.UcharType}
	}
	within := offset % t.Size
	start := offset - within
	switch t.Kind {
	case tree.Vector, tree.Array:
		inner := leafAt(t.Elem, within)
		return leaf{start + inner.offset, inner.t}
	case tree.Struct, tree.Union:
		for _, f := range t.Fields {
			if f.Offset <= within && within < f.Offset+f.Type.Size {
				inner := leafAt(f.Type, within-f.Offset)
				return leaf{start + f.Offset + inner.offset, inner.t}
			}
		}
		return leaf{offset, tree.UcharType}
	}
	return leaf{start, t}
}

// laidOut reports whether the size of a type, and the places of its members, are known.
func laidOut(t *tree.Type) bool {
	if t.Kind == tree.Array {
		return t.Size > 0 && laidOut(t.Elem)
	}
	for i, f := range t.Fields {
		flexible := i == len(t.Fields)-1 && f.Type.Kind == tree.Array && f.Type.Elem.Size > 0
		if !flexible && !laidOut(f.Type) {
			return false
		}
	}
	return t.Size > 0 && !t.Incomplete
}

func isAggregate(t *tree.Type) bool { return t.Kind == tree.Array || t.IsRecord() }
