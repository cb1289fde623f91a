// Package symbol turns the addresses of a trace into source lines and variables, using DWARF or Go's own line table.
package symbol

import (
	"debug/dwarf"
	"debug/elf"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/harness/trace"
)

// A Table knows the modules of one process.
type Table struct {
	dir     string
	modules []trace.Module
	files   map[string]*file // nil for a module without debug information
	places  map[uint64][]Place
	script  map[uint64][]Place
	paths   map[string]string
	locals  map[[3]uint64]Variable
}

// A Place is a line in a function.
type Place struct {
	File      string // absolute, if the file was found
	Line, Col int32
	Function  string
	// Library is true for code that is not the user's: system headers, bindings, the Go runtime.
	Library bool
}

// New returns an empty table. Sources that are not where they were compiled are looked for under dir.
func New(dir string) *Table {
	return &Table{
		dir: dir, files: map[string]*file{}, places: map[uint64][]Place{}, script: map[uint64][]Place{},
		paths: map[string]string{}, locals: map[[3]uint64]Variable{},
	}
}

// Add records that a module was loaded. Those that were at its addresses must have been unloaded.
func (t *Table) Add(module trace.Module) {
	t.modules = slices.DeleteFunc(t.modules, func(old trace.Module) bool {
		overlaps := old.Start < module.End && module.Start < old.End
		if overlaps {
			maps.DeleteFunc(t.places, func(pc uint64, _ []Place) bool { return holds(old, pc) })
			clear(t.locals)
		}
		return overlaps
	})
	t.modules = append(t.modules, module)
	// What was asked before the module was known had no answer.
	maps.DeleteFunc(t.locals, func(key [3]uint64, _ Variable) bool { return holds(module, key[0]) })
}

func holds(m trace.Module, address uint64) bool { return m.Start <= address && address < m.End }

// AddScriptPlace makes pc, which is no real address, stand for a line of a Python script.
func (t *Table) AddScriptPlace(pc uint64, file string, line int32, function string) {
	generated := strings.HasPrefix(file, "<") && strings.HasSuffix(file, ">")
	if !generated && !filepath.IsAbs(file) {
		file = filepath.Join(t.dir, file)
	}
	t.script[pc] = []Place{{File: file, Line: line, Function: function, Library: generated || isInstalledPython(file)}}
}

// Module returns the module that holds an address.
func (t *Table) Module(address uint64) (trace.Module, bool) {
	i := slices.IndexFunc(t.modules, func(m trace.Module) bool { return holds(m, address) })
	if i < 0 {
		return trace.Module{}, false
	}
	return t.modules[i], true
}

// file returns the debug information for an address, and the address as that has it.
func (t *Table) file(address uint64) (*file, uint64) {
	module, ok := t.Module(address)
	if !ok {
		return nil, 0
	}
	f, seen := t.files[module.Path]
	if !seen {
		f = open(module.Path)
		t.files[module.Path] = f
	}
	return f, address - module.Bias
}

// Places returns where an instruction was written: in an inlined function first, then at the calls of that.
func (t *Table) Places(pc uint64) []Place {
	if places, ok := t.script[pc]; ok {
		return places
	}
	places, ok := t.places[pc]
	if f, address := t.file(pc); !ok && f != nil {
		if places = f.places(address); places == nil && f.golang != nil {
			places = f.golang.places(address)
		}
		for i := range places {
			places[i].Library = f.isLibrary(places[i])
			places[i].File = t.resolve(places[i].File)
		}
		t.places[pc] = places
	}
	return places
}

// resolve finds a source that was compiled elsewhere, or under a trimmed path, by the longest end of its name.
func (t *Table) resolve(path string) string {
	found, ok := t.paths[path]
	if ok {
		return found
	}
	found = path
	if _, err := os.Stat(path); err != nil || !filepath.IsAbs(path) {
		for rest, more := path, true; more && rest != ""; _, rest, more = strings.Cut(rest, "/") {
			if _, err := os.Stat(filepath.Join(t.dir, rest)); err == nil {
				found = filepath.Join(t.dir, rest)
				break
			}
		}
	}
	t.paths[path] = found
	return found
}

func open(path string) *file {
	object, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = object.Close() }() // only read
	f := &file{path: path, golang: readGoProgram(path, object), units: map[dwarf.Offset]*compileUnit{}}
	if f.data, err = object.DWARF(); err != nil && f.golang == nil {
		return nil
	}
	f.symbols, _ = object.Symbols() // without them, globals have no names or sizes
	return f
}
