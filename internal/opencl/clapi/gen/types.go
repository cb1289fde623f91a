package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"modernc.org/cc/v4"
)

// A cType mirrors clapi.Type, which cannot be imported while its tables are stale.
type cType struct {
	name     string
	pointers int
	isConst  bool
}

func (t cType) String() string { return fmt.Sprintf("Type{%q, %d, %t}", t.name, t.pointers, t.isConst) }

// spell returns a type in terms of the outermost typedef that it was written with.
func spell(t cc.Type) cType {
	var result cType
	for t.Typedef() == nil && t.Kind() != cc.Function {
		pointer, ok := t.Decay().(*cc.PointerType)
		if !ok {
			break
		}
		t = pointer.Elem()
		result.pointers++
	}
	result.isConst = t.Attributes().IsConst()
	switch {
	case t.Typedef() != nil:
		result.name = t.Typedef().Name()
	case t.Kind() == cc.Function:
		result.name = "void"
	default:
		result.name = t.Kind().String()
	}
	return result
}

func (h *headers) typedefRows() ([]string, error) {
	// An integer that changes with the definition of intptr_t and size_t is as wide as a pointer.
	narrow, err := readHeaders(h.include, "#include <stddef.h>\n#include <stdint.h>\n#define intptr_t int\n#define size_t unsigned\n")
	if err != nil {
		return nil, err
	}
	var rows []string
	for _, name := range sortedKeys(h.names) {
		if d := h.names[name]; d.IsTypename() && strings.HasPrefix(name, "cl_") {
			if row := describeType(d, narrow); row != "" {
				rows = append(rows, fmt.Sprintf("{Name: %q, %s}", name, row))
			}
		}
	}
	return rows, nil
}

var vectorName = regexp.MustCompile(`^(cl_[a-z]+)(2|3|4|8|16)$`)

func describeType(d *cc.Declarator, narrow *headers) string {
	t := d.Type()
	switch t.Kind() {
	case cc.Union:
		if parts := vectorName.FindStringSubmatch(d.Name()); parts != nil {
			return fmt.Sprintf("Kind: VectorType, Size: %d, Elem: %q, Lanes: %s", t.Size(), parts[1], parts[2])
		}
	case cc.Struct:
		return "Kind: StructType, Fields: []Field{\n" + fields(t.(*cc.StructType), false) + "}"
	case cc.Ptr:
		if t.(*cc.PointerType).Elem().Kind() == cc.Struct {
			return "Kind: HandleType"
		}
	case cc.Float, cc.Double:
		return fmt.Sprintf("Kind: FloatType, Size: %d", t.Size())
	}
	if !cc.IsIntegerType(t) {
		return ""
	}
	size := t.Size()
	if narrow.names[d.Name()].Type().Size() != size {
		size = 0
	}
	return fmt.Sprintf("Kind: IntType, Size: %d, Unsigned: %t", size, !cc.IsSignedInteger(t))
}

type aggregate interface {
	NumFields() int
	FieldByIndex(int) *cc.Field
}

func fields(t aggregate, isUnion bool) string {
	var rows strings.Builder
	for i := range t.NumFields() {
		field := t.FieldByIndex(i)
		if union, ok := field.Type().(*cc.UnionType); ok && field.Name() == "" {
			rows.WriteString(fields(union, true))
			continue
		}
		element, extra := field.Type(), ""
		if array, ok := element.Undecay().(*cc.ArrayType); ok {
			element, extra = array.Elem(), ", Len: "+strconv.FormatInt(array.Len(), 10)
		}
		if isUnion && i > 0 {
			extra += ", Overlays: true"
		}
		fmt.Fprintf(&rows, "{Name: %q, Type: %s%s},\n", field.Name(), spell(element), extra)
	}
	return rows.String()
}
