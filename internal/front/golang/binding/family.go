package binding

import (
	"go/types"
	"iter"
	"runtime"
	"strings"
	"sync"
	"weak"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Family is a group of bindings that share one API.
type Family uint8

// The families.
const (
	None Family = iota
	// Objects is jgillich/go-opencl and its relatives: handles with methods and finalizers.
	Objects
	// Direct is go-gl/cl: the C functions without their prefix.
	Direct
)

// How many of a table's functions a package must have, with the table's signatures.
const (
	// mostFunctions is for a package with cgo code, which is analysed from its source otherwise.
	mostFunctions = 30
	// someFunctions is for one without, of which the table is all that can be known.
	someFunctions = 6
)

// families remembers FamilyOf for as long as a package lives.
var families sync.Map

// FamilyOf returns the family whose table stands for a package.
func FamilyOf(pkg *types.Package) Family {
	if pkg == nil || pkg.Name() == "main" || pkg.Scope().Lookup("Kernel") == nil {
		return None
	}
	key := weak.Make(pkg)
	family, known := families.Load(key)
	if !known {
		family = recognise(pkg)
		families.Store(key, family)
		runtime.AddCleanup(pkg, families.Delete, any(key))
	}
	return family.(Family)
}

func recognise(pkg *types.Package) Family {
	switch scope := pkg.Scope(); {
	case scope.Lookup("MemObject") != nil && hasMethod(pkg, "Kernel", "SetArgBuffer") && hasMethod(pkg, "CommandQueue", "EnqueueNDRangeKernel"):
		if agrees(pkg, inObjectsTable) {
			return Objects
		}
	case scope.Lookup("Mem") != nil && scope.Lookup("ErrorCode") != nil && scope.Lookup("EnqueueNDRangeKernel") != nil:
		if agrees(pkg, inDirectTable) {
			return Direct
		}
	}
	return None
}

// agrees reports whether a table can stand for a package. inTable says whether
// the table names a function, and whether the function has the table's signature.
func agrees(pkg *types.Package, inTable func(*types.Func) (named, fits bool)) bool {
	same, different := 0, 0
	for fn := range exportedFunctions(pkg) {
		switch named, fits := inTable(fn); {
		case fits:
			same++
		case named:
			different++
		}
	}
	if holdsC(pkg) {
		return same >= mostFunctions && different == 0
	}
	return same >= someFunctions
}

func inObjectsTable(fn *types.Func) (named, fits bool) {
	call, fits := Lookup(fn)
	return fits || call.API != "", fits
}

func inDirectTable(fn *types.Func) (named, fits bool) {
	return clapi.Lookup("cl"+Key(fn)) != nil, directAPI(fn) != nil
}

// exportedTypes leaves out the others, which an importer may not see: all packages must come to the same answer.
func exportedTypes(pkg *types.Package) iter.Seq[*types.Named] {
	return func(yield func(*types.Named) bool) {
		for _, name := range pkg.Scope().Names() {
			object, isType := pkg.Scope().Lookup(name).(*types.TypeName)
			if !isType || !object.Exported() {
				continue
			}
			if named, ok := object.Type().(*types.Named); ok && !yield(named) {
				return
			}
		}
	}
}

func exportedFunctions(pkg *types.Package) iter.Seq[*types.Func] {
	return func(yield func(*types.Func) bool) {
		for _, name := range pkg.Scope().Names() {
			if fn, ok := pkg.Scope().Lookup(name).(*types.Func); ok && fn.Exported() && !yield(fn) {
				return
			}
		}
		for named := range exportedTypes(pkg) {
			for method := range named.Methods() {
				if method.Exported() && !yield(method) {
					return
				}
			}
		}
	}
}

// holdsC reports whether a package keeps a handle of C in one of its types.
func holdsC(pkg *types.Package) bool {
	for named := range exportedTypes(pkg) {
		if strings.Contains(named.Underlying().String(), "_Ctype_") {
			return true
		}
	}
	return false
}

func hasMethod(pkg *types.Package, typeName, method string) bool {
	object := pkg.Scope().Lookup(typeName)
	if object == nil {
		return false
	}
	found, _, _ := types.LookupFieldOrMethod(object.Type(), true, pkg, method)
	return found != nil
}
