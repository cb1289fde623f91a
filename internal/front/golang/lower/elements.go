package lower

import (
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cllint/cllint/internal/host/ir"
)

// An elementUse says what a function of the standard library does with the elements of a slice.
type elementUse struct {
	arg           int // that is the slice
	reads, writes bool
	// unseen is true if it also runs other code, such as a comparison or an io.Writer.
	unseen bool
}

func elementUseOf(name string) (elementUse, bool) {
	switch name {
	case "slices.Max", "slices.Min", "slices.Contains", "slices.Index", "slices.IsSorted", "bytes.Count", "bytes.IndexByte",
		"encoding/hex.EncodeToString", "encoding/hex.Dump", "hash/crc32.ChecksumIEEE",
		"crypto/md5.Sum", "crypto/sha1.Sum", "crypto/sha256.Sum256", "crypto/sha512.Sum512":
		return elementUse{reads: true}, true
	case "os.WriteFile", "io/ioutil.WriteFile":
		return elementUse{arg: 1, reads: true}, true
	case "os.File.Write", "bufio.Writer.Write":
		return elementUse{arg: 1, reads: true, unseen: true}, true
	case "encoding/binary.Write":
		return elementUse{arg: 2, reads: true, unseen: true}, true
	case "slices.Sort", "slices.Reverse", "sort.Ints", "sort.Float64s":
		return elementUse{reads: true, writes: true}, true
	case "slices.SortFunc", "slices.SortStableFunc", "sort.Slice", "sort.SliceStable":
		return elementUse{reads: true, writes: true, unseen: true}, true
	case "crypto/rand.Read", "math/rand.Read":
		return elementUse{writes: true}, true
	case "io.ReadFull", "os.File.Read", "math/rand.Rand.Read":
		return elementUse{arg: 1, writes: true, unseen: true}, true
	case "encoding/binary.Read":
		return elementUse{arg: 2, writes: true, unseen: true}, true
	}
	return elementUse{}, false
}

// callOnElements lowers what a call does to a slice of numbers, and reports whether that is all that it does.
func (f *function) callOnElements(site *callSite, name string) (words, bool) {
	if name == "slices.Clone" || name == "bytes.Clone" {
		return f.clone(site.common.Args[0]), true
	}
	use, ok := elementUseOf(name)
	if !ok {
		return nil, false
	}
	v := concrete(site.common.Args[use.arg])
	if !isSlice(v.Type()) || isNil(v) || !is(elemOf(v.Type()), types.IsNumeric) {
		return nil, false
	}
	if use.reads {
		f.accessElements(ir.Reads, v)
	}
	if use.writes {
		f.accessElements(ir.Writes, v)
	}
	if use.unseen {
		return nil, false
	}
	return f.unknown(site.resultType()), true
}

// accessElements makes an access, ir.Reads or ir.Writes, to all of a slice.
func (f *function) accessElements(access string, v ssa.Value) {
	slice := f.get(v)
	f.call(access, 0, slice[0], f.bytes(slice[lengthWord], elemOf(v.Type())))
}

func (f *function) clone(v ssa.Value) words {
	old, elem := f.get(v), elemOf(v.Type())
	n := old[lengthWord]
	array := f.alloc(f.bytes(n, elem), f.typeOf(elem), "")
	f.copyElements(array, old[0], n, elem)
	return words{array, n, n}
}

// accessInteger lowers the methods of a byte order, such as Uint32 and PutUint32.
func (f *function) accessInteger(site *callSite, name string) {
	verb, width, _ := strings.Cut(name, "Uint")
	bits, _ := strconv.Atoi(width)
	access := ir.Reads
	if verb == "Put" {
		access = ir.Writes
	}
	f.call(access, 0, f.get(site.common.Args[1])[0], ir.K(int64(bits/8)))
}

// read reads the elements of those values that are slices.
func (f *function) read(values ...ssa.Value) {
	for _, v := range values {
		if isSlice(v.Type()) && !isNil(v) {
			f.accessElements(ir.Reads, v)
		}
	}
}
