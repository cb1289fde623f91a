package compile

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// An overloadSet lists the overloads of a built-in function: each of its forms, for each type and number of lanes.
// Forms are parted by |. A parameter is a type's name or one of the letters g, b, i, u and j, as in a builtin. A pointer
// starts with the initials of its address spaces, as in gl*b.
type overloadSet struct{ types, lanes, forms string }

const (
	realTypes    = "float double"
	signedTypes  = "char short int long"
	integerTypes = signedTypes + " uchar ushort uint ulong"
	numberTypes  = integerTypes + " " + realTypes
	anyLanes     = "1 2 3 4 8 16"
)

// overloads returns no forms if they are not listed, as for most extensions.
func (b builtin) overloads(name string, args []tree.Expr) overloadSet {
	lanes := strconv.FormatInt(b.lanes, 10)
	switch b.family {
	case tree.Pure, tree.PureOut:
		return b.pureOverloads(name)
	case tree.Conversion:
		return overloadSet{numberTypes, strconv.FormatInt(b.named.Lanes(), 10), "g"}
	case tree.WorkItem, tree.Barrier, tree.Fence:
		if b.params == "U" {
			return overloadSet{"uint", "1", "g"}
		}
	case tree.GroupCall:
		if hasPrefix(name, "work_group_reduce_", "work_group_scan_") {
			return overloadSet{"int uint long ulong float double", "1", "g"}
		}
	case tree.Atomic:
		return atomicOverloads(name, b)
	case tree.VectorLoad:
		if b.result == 'L' {
			return overloadSet{numberTypes, lanes, "size_t glpc*b"}
		}
		return overloadSet{"float", "1", "size_t glpc*half"}
	case tree.VectorStore:
		if b.params[0] == 'L' {
			return overloadSet{numberTypes, lanes, "g size_t glp*b"}
		}
		return overloadSet{realTypes, lanes, "g size_t glp*half"}
	case tree.AsyncCopy:
		rest := strings.Repeat(" size_t", len(b.params)-3) + " event_t"
		return overloadSet{numberTypes, anyLanes, "l*g g*g" + rest + "|g*g l*g" + rest}
	case tree.WaitEvents:
		return overloadSet{"int", "1", "g glp*event_t"}
	case tree.ImageRead, tree.ImageWrite, tree.ImageQuery:
		return imageOverloads(name, b, args[0].Type())
	}
	return overloadSet{}
}

func (b builtin) pureOverloads(name string) overloadSet {
	set := overloadSet{types: integerTypes, lanes: anyLanes}
	switch {
	case b.single:
		set.types = "float"
	case b.real:
		set.types = realTypes
	case b.narrow:
		set.types = "int uint"
	}
	if strings.Trim(b.params, "gs") == "" && b.result != 'd' {
		letters := strings.Join(strings.Split(b.params, ""), " ")
		set.forms = strings.ReplaceAll(letters, "s", "g") + "|" + strings.ReplaceAll(letters, "s", "b")
	}
	switch strings.TrimPrefix(name, "fast_") {
	case "min", "max", "clamp", "bitselect":
		set.types = numberTypes
	case "select":
		set.types, set.forms = numberTypes, "g g j|g g u"
	case "any", "all":
		set.types, set.forms = signedTypes, "g"
	case "nan":
		set.types = "ushort uint ulong"
	case "upsample":
		set.types, set.forms = "char uchar short ushort int uint", "g u"
	case "dot", "length", "distance", "normalize":
		if b.real {
			set.lanes = "1 2 3 4"
		}
	case "cross":
		set.lanes = "3 4"
	case "ldexp":
		set.forms = "g i|g int"
	case "pown", "rootn":
		set.forms = "g i"
	case "fract", "modf", "sincos":
		set.forms = "g glp*g"
	case "frexp", "lgamma_r":
		set.forms = "g glp*i"
	case "remquo":
		set.forms = "g g glp*i"
	case "shuffle":
		set = overloadSet{numberTypes, "2 4 8 16", "g u2|g u4|g u8|g u16"}
	case "shuffle2":
		set = overloadSet{numberTypes, "2 4 8 16", "g g u2|g g u4|g g u8|g g u16"}
	}
	return set
}

// atomicOverloads lists those of OpenCL C 1.x.
func atomicOverloads(name string, b builtin) overloadSet {
	if isAtomicOf20(name) {
		return overloadSet{}
	}
	// Some drivers have the 64-bit functions under both spellings.
	set := overloadSet{"int uint long ulong", "1", "gl*g" + strings.Repeat(" g", len(b.params)-1)}
	if strings.HasSuffix(name, "_xchg") {
		set.types += " float"
	}
	return set
}

func imageOverloads(name string, b builtin, image *tree.Type) overloadSet {
	if image.Kind != tree.Image {
		return overloadSet{"image2d_t", "1", "g"} // which nothing else fits
	}
	if strings.Contains(image.Name, "depth") || strings.Contains(image.Name, "msaa") || strings.HasSuffix(name, "imageh") {
		return overloadSet{}
	}
	axes := image.Dims + strings.Count(image.Name, "array")
	set := overloadSet{"float", [...]string{1: "1", 2: "2", 3: "4"}[axes], ""}
	var forms []string
	switch b.family {
	case tree.ImageRead: // the last two are those of cl_khr_mipmap_image
		slope := [...]string{1: "float", 2: "float2", 3: "float4"}[image.Dims]
		forms = []string{"i", "sampler_t i", "sampler_t g", "sampler_t g float", "sampler_t g " + slope + " " + slope}
	case tree.ImageWrite:
		colour := map[string]string{"write_imagef": "float4", "write_imagei": "int4", "write_imageui": "uint4"}[name]
		forms = []string{"i " + colour, "i int " + colour}
	default:
		return overloadSet{}
	}
	set.forms = image.Name + " " + strings.Join(forms, "|"+image.Name+" ")
	return set
}

// A candidate is the parameters of one overload.
type candidate []parameter

type parameter struct {
	t *tree.Type // for a pointer, what it points to
	// spaces holds the initials of a pointer's address spaces, and is empty for a value.
	spaces string
}

var candidateLists sync.Map // of overloadSet to []candidate

func (set overloadSet) candidates() []candidate {
	if list, ok := candidateLists.Load(set); ok {
		return list.([]candidate)
	}
	var list []candidate
	for name := range strings.FieldsSeq(set.types) {
		for count := range strings.FieldsSeq(set.lanes) {
			lanes, _ := strconv.ParseInt(count, 10, 64)
			first := len(list)
			for form := range strings.SplitSeq(set.forms, "|") {
				var made candidate
				for word := range strings.FieldsSeq(form) {
					made = append(made, parameterFor(word, tree.VectorOf(builtinType(name), lanes)))
				}
				if !slices.ContainsFunc(list[first:], func(other candidate) bool { return slices.Equal(other, made) }) {
					list = append(list, made)
				}
			}
		}
	}
	candidateLists.Store(set, list)
	return list
}

func parameterFor(word string, g *tree.Type) (p parameter) {
	if spaces, rest, ok := strings.Cut(word, "*"); ok {
		p.spaces, word = spaces, rest
	}
	if p.t = builtinType(word); p.t != nil {
		return p
	}
	lanes, err := strconv.ParseInt(word[1:], 10, 64)
	if err != nil {
		lanes = g.Lanes()
	}
	switch word[0] {
	case 'g':
		p.t = g
	case 'b':
		p.t = g.Scalar()
	case 'i':
		p.t = tree.VectorOf(tree.IntType, lanes)
	default:
		p.t = tree.VectorOf(tree.IntOf(g.Scalar().Size, word[0] == 'u'), lanes)
	}
	return p
}
