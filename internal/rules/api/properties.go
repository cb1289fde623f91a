package api

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A propertyList is a list of names and values, as far as it is known.
type propertyList struct {
	pairs []property
	end   listEnd
}

type property struct{ key, value value.Value }

func (l propertyList) find(name int64) (value.Value, bool) {
	for _, p := range l.pairs {
		if p.key.Is(name) {
			return p.value, true
		}
	}
	return value.Value{}, false
}

type listEnd uint8

const (
	unknownEnd listEnd = iota
	terminated
	unterminated // the memory, or what was set of it, ends before a 0 does
	badName      // the last pair's key cannot be a property's name
)

const (
	maxProperties = 32
	// firstName is below the name of every property, and above the flags that are mistaken for one.
	firstName = 0x1000
)

func readProperties(c *model.Context, arg *model.Operand) (list propertyList) {
	if _, ok := placeOf(c, arg.Expr); !ok {
		return list
	}
	size := sizeOfType(c, arg.Spec.Type.Elem())
	for i := int64(0); i < 2*maxProperties; i += 2 {
		key, ok := load(c, arg.Expr, i, size)
		name, known := key.Const()
		val, _ := load(c, arg.Expr, i+1, size)
		switch {
		case !ok || model.IsUndefined(key.Expr):
			list.end = unterminated
		case known && name == 0:
			list.end = terminated
		case known && name < firstName, c.Object(key.Expr) != nil:
			list.pairs, list.end = append(list.pairs, property{key: key, value: val}), badName
		case known:
			list.pairs = append(list.pairs, property{key: key, value: val})
			continue
		}
		break
	}
	return list
}

// checkProperties applies invalid-argument to a property list.
func checkProperties(c *model.Context, op *model.Op, arg *model.Operand) {
	// Partitions are described by lists of other shapes.
	if arg.Is(0) || arg.Spec.Type.Name == "cl_device_partition_property" {
		return
	}
	help := "a property list is pairs of name and value, then 0"
	if arg.Spec.Type.Name == "cl_queue_properties" {
		help += ": {CL_QUEUE_PROPERTIES, flags, 0}"
	}
	if n, ok := arg.Const(); ok && n < firstName {
		reject(c, op, help, "%s is a number, but %s takes the address of a property list", spelled(arg), op.Display())
		return
	}
	list := readProperties(c, arg)
	switch list.end {
	case unterminated:
		reject(c, op, help, "the property list %s does not end in 0", spelled(arg))
	case badName:
		reject(c, op, help, "the property list %s has %s where a property's name belongs", spelled(arg), describeKey(c, list.pairs[len(list.pairs)-1].key))
	default:
		for i, p := range list.pairs {
			if slices.ContainsFunc(list.pairs[:i], func(q property) bool { return q.key.Equal(p.key.Expr) }) {
				reject(c, op, "give each property once, and join flags with |", "the property list %s has %s twice", spelled(arg), describeKey(c, p.key))
			} else if !op.Faulty {
				checkProperty(c, op, arg, list, p)
			}
		}
	}
}

func describeKey(c *model.Context, key value.Value) string {
	if o := c.Object(key.Expr); o != nil {
		return o.Name()
	}
	if key.Origin != nil && len(key.Origin.Constants) > 0 {
		return strings.Join(key.Origin.Constants, " | ")
	}
	return key.String()
}
