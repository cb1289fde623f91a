package symbol

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"
)

// A file is the debug information of one module. Its units are read when they are first needed.
type file struct {
	path    string
	data    *dwarf.Data // nil in a Go program without DWARF
	golang  *goProgram  // nil in other programs
	symbols []elf.Symbol
	units   map[dwarf.Offset]*compileUnit
}

// A compileUnit is one compiled source file.
type compileUnit struct {
	dir       string
	lines     []dwarf.LineEntry // by address
	files     []*dwarf.LineFile
	functions []*scope
	// names holds the functions' names with their namespaces and classes.
	names map[dwarf.Offset]string
}

// A scope is a function, an inlined call or a block.
type scope struct {
	entry     *dwarf.Entry
	ranges    [][2]uint64
	inner     []*scope
	variables []*dwarf.Entry
}

func (s *scope) holds(pc uint64) bool {
	return slices.ContainsFunc(s.ranges, func(r [2]uint64) bool { return r[0] <= pc && pc < r[1] })
}

// scopes returns the unit of an instruction and the scopes around it, from its function inwards.
func (f *file) scopes(pc uint64) (*compileUnit, []*scope) {
	if f.data == nil {
		return nil, nil
	}
	reader := f.data.Reader()
	root, err := reader.SeekPC(pc)
	if err != nil {
		return nil, nil
	}
	u := f.units[root.Offset]
	if u == nil {
		u = &compileUnit{names: map[dwarf.Offset]string{}}
		u.dir, _ = root.Val(dwarf.AttrCompDir).(string)
		f.readLines(u, root)
		if root.Children {
			f.readScopes(u, reader, &scope{}, "")
		}
		f.units[root.Offset] = u
	}
	var chain []*scope
	for candidates := u.functions; ; candidates = chain[len(chain)-1].inner {
		i := slices.IndexFunc(candidates, func(s *scope) bool { return s.holds(pc) })
		if i < 0 {
			return u, chain
		}
		chain = append(chain, candidates[i])
	}
}

func (f *file) readLines(u *compileUnit, root *dwarf.Entry) {
	reader, err := f.data.LineReader(root)
	if err != nil || reader == nil {
		return
	}
	for line := new(dwarf.LineEntry); reader.Next(line) == nil; {
		// Of several rows for one address, the last applies.
		if last := len(u.lines) - 1; last >= 0 && u.lines[last].Address == line.Address && !u.lines[last].EndSequence {
			u.lines = u.lines[:last]
		}
		u.lines = append(u.lines, *line)
	}
	u.files = reader.Files()
	slices.SortStableFunc(u.lines, func(a, b dwarf.LineEntry) int {
		return cmp.Compare(rank(a), rank(b))
	})
}

// rank puts the end of one function before the start of the next, at the same address.
func rank(line dwarf.LineEntry) uint64 {
	if line.EndSequence {
		return 2 * line.Address
	}
	return 2*line.Address + 1
}

// readScopes reads the children of an entry.
func (f *file) readScopes(u *compileUnit, reader *dwarf.Reader, parent *scope, prefix string) {
	for {
		entry, err := reader.Next()
		if err != nil || entry == nil || entry.Tag == 0 {
			return
		}
		name, _ := entry.Val(dwarf.AttrName).(string)
		name, _, _ = strings.Cut(name, "<")
		current, inner := parent, prefix
		switch entry.Tag {
		case dwarf.TagSubprogram, dwarf.TagInlinedSubroutine, dwarf.TagLexDwarfBlock:
			current = &scope{entry: entry}
			current.ranges, _ = f.data.Ranges(entry)
			if entry.Tag != dwarf.TagSubprogram {
				parent.inner = append(parent.inner, current)
			} else if current.ranges != nil {
				u.functions = append(u.functions, current)
			}
			if name != "" {
				u.names[entry.Offset] = prefix + name
			}
		case dwarf.TagVariable, dwarf.TagFormalParameter:
			parent.variables = append(parent.variables, entry)
		case dwarf.TagNamespace, dwarf.TagClassType, dwarf.TagStructType:
			if name != "" {
				inner += name + "::"
			}
		}
		if entry.Children {
			f.readScopes(u, reader, current, inner)
		}
	}
}

// declaration returns the entry that has the name of a function or variable, which may be another.
func (f *file) declaration(entry *dwarf.Entry) *dwarf.Entry {
	const longestChain = 4
	for range longestChain {
		offset, ok := cmp.Or(entry.Val(dwarf.AttrAbstractOrigin), entry.Val(dwarf.AttrSpecification)).(dwarf.Offset)
		if !ok {
			break
		}
		reader := f.data.Reader()
		reader.Seek(offset)
		if next, err := reader.Next(); err == nil && next != nil {
			entry = next
		}
	}
	return entry
}

func number(entry *dwarf.Entry, attribute dwarf.Attr) int32 {
	n, _ := entry.Val(attribute).(int64)
	return int32(n)
}

func (u *compileUnit) path(file *dwarf.LineFile) string {
	switch {
	case file == nil:
		return ""
	case filepath.IsAbs(file.Name):
		return filepath.Clean(file.Name)
	}
	return filepath.Join(u.dir, file.Name)
}

func (u *compileUnit) pathAt(index int32) string {
	if index < 0 || int(index) >= len(u.files) {
		return ""
	}
	return u.path(u.files[index])
}

func (f *file) places(pc uint64) (places []Place) {
	u, chain := f.scopes(pc)
	if u == nil {
		return nil
	}
	after, _ := slices.BinarySearchFunc(u.lines, pc+1, func(line dwarf.LineEntry, pc uint64) int { return cmp.Compare(line.Address, pc) })
	if after == 0 || u.lines[after-1].EndSequence {
		return nil
	}
	line := u.lines[after-1]
	place := Place{File: u.path(line.File), Line: int32(line.Line), Col: int32(line.Column)}
	for _, s := range slices.Backward(chain) {
		if s.entry.Tag == dwarf.TagLexDwarfBlock {
			continue
		}
		declared := f.declaration(s.entry)
		name, _ := declared.Val(dwarf.AttrName).(string)
		place.Function = cmp.Or(u.names[declared.Offset], name)
		places = append(places, place)
		place = Place{File: u.pathAt(number(s.entry, dwarf.AttrCallFile)), Line: number(s.entry, dwarf.AttrCallLine), Col: number(s.entry, dwarf.AttrCallColumn)}
	}
	if places == nil {
		return []Place{place}
	}
	return places
}
