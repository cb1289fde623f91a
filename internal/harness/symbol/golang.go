package symbol

import (
	"debug/buildinfo"
	"debug/elf"
	"debug/gosym"
	"net/url"
	"path"
	"runtime/debug"
	"slices"
	"strings"
)

// A goProgram is what every Go binary says of itself, even a stripped one.
type goProgram struct {
	info  *debug.BuildInfo
	lines *gosym.Table
	// packages holds the package in each folder of sources, and located the packages that have such an entry.
	packages map[string]string
	located  map[string]bool
}

// readGoProgram returns nil for a binary that Go did not build.
func readGoProgram(file string, object *elf.File) *goProgram {
	info, err := buildinfo.ReadFile(file)
	if err != nil {
		return nil
	}
	g := &goProgram{info: info, lines: readLineTable(object), packages: map[string]string{}, located: map[string]bool{}}
	for _, function := range g.lines.Funcs {
		source, _, _ := g.lines.PCToLine(function.Entry)
		folder, pkg := path.Dir(source), packageOf(function.Name)
		// Packages are linked before those that import them, so a folder's first function is its own.
		if folder != "." && pkg != "" && g.packages[folder] == "" && !strings.Contains(function.Name, ".func") {
			g.packages[folder], g.located[pkg] = pkg, true
		}
	}
	return g
}

// readLineTable returns an empty table if there is none that can be read.
func readLineTable(object *elf.File) *gosym.Table {
	data := sectionData(object, ".gopclntab")
	if start := textStart(object, data); start != 0 {
		if table, err := gosym.NewTable(nil, gosym.NewLineTable(data, start)); err == nil {
			return table
		}
	}
	return &gosym.Table{}
}

// textStart returns the address of the first Go function. With cgo, that is not the start of the text section.
func textStart(object *elf.File, lineTable []byte) uint64 {
	symbols, _ := object.Symbols() // go run strips them
	if i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == "runtime.text" }); i >= 0 {
		return symbols[i].Value
	}
	// It is a word of runtime.moduledata, which has a section since Go 1.26, and of runtime.pcHeader until then.
	data, word := sectionData(object, ".go.module"), 22
	if data == nil {
		data, word = lineTable, 3
	}
	if len(data) < 8*(word+1) {
		return 0
	}
	return object.ByteOrder.Uint64(data[8*word:])
}

func sectionData(object *elf.File, name string) (data []byte) {
	if section := object.Section(name); section != nil {
		data, _ = section.Data() // unreadable is as good as absent
	}
	return data
}

// places stands in for DWARF.
func (g *goProgram) places(pc uint64) []Place {
	function := g.lines.PCToFunc(pc)
	if function == nil {
		return nil
	}
	at := func(pc uint64) Place {
		file, line, _ := g.lines.PCToLine(pc)
		return Place{File: file, Line: int32(line), Function: function.Name}
	}
	place, own := at(pc), at(function.Entry).File
	if place.File == own {
		return []Place{place}
	}
	// This code was inlined, and debug/gosym does not tell from where. The compiler marks the call
	// with an instruction before the inlined ones, so it is the last that came from the function's file.
	place.Function = ""
	for at(pc).File != own {
		pc--
	}
	return []Place{place, at(pc)}
}

// isLibrary reports whether a place is in a dependency or the standard library. The folder goes before the function's
// name, since a cgo preamble's functions name no package, and a closure names the one that it was inlined into.
func (g *goProgram) isLibrary(p Place) bool {
	// With -trimpath, C is compiled under a made-up root.
	folder := strings.TrimPrefix(strings.TrimPrefix(path.Dir(p.File), "/_/"), "GOROOT/src/")
	if pkg, ok := g.packages[folder]; ok {
		return !g.isOwn(pkg)
	}
	pkg := packageOf(p.Function)
	if pkg == "" {
		return p.Function == "" // inlined from a package of which no function is left
	}
	return g.located[pkg] || !g.isOwn(pkg)
}

// isOwn reports whether a package is in the main module. Modules can nest, so the longest path decides.
func (g *goProgram) isOwn(pkg string) bool {
	pkg = strings.TrimSuffix(pkg, "_test")
	var owner *debug.Module
	for _, module := range append([]*debug.Module{&g.info.Main}, g.info.Deps...) {
		if strings.HasPrefix(pkg+"/", module.Path+"/") && (owner == nil || len(module.Path) > len(owner.Path)) {
			owner = module
		}
	}
	if owner == nil {
		first, _, _ := strings.Cut(pkg, "/")
		return pkg == "main" || pkg == "command-line-arguments" || strings.Contains(first, ".")
	}
	// A build of named files, as in "go run main.go", lists the module around them as a dependency.
	return owner == &g.info.Main || g.info.Main.Path == "" && owner.Version == "(devel)" && owner.Replace == nil
}

// packageOf returns the import path in a function's name, which is empty for C.
func packageOf(function string) string {
	pkg, _ := url.PathUnescape((&gosym.Sym{Name: function}).PackageName()) // the linker escapes dots in the last element
	return pkg
}
