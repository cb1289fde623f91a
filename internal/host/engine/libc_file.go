package engine

import (
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A file is one that the program opened. Opening is taken to succeed, and the
// position is a scalar in the file's block, so that each path has its own.
type file struct {
	content *text
}

func fileFunction(name string) nativeFunc {
	switch name {
	case "fopen", "fopen64", "_fopen":
		return openStream
	case "open", "_open":
		return func(m *machine, args arguments) value.Value { return m.open(args.expr(0)) }
	case "fopen_s":
		return func(m *machine, args arguments) value.Value {
			m.store(args.expr(0), m.PointerSize, m.open(args.expr(1)), "")
			return value.Int(0)
		}
	case "fseek", "fseeko", "_fseeki64", "rewind", "lseek":
		return seeking(name == "lseek")
	case "ftell", "ftello", "_ftelli64":
		return func(m *machine, args arguments) value.Value { return m.load(args.expr(0), m.PointerSize, nil) }
	case "stat", "_stat", "fstat":
		return statFile
	case "fread":
		return func(m *machine, args arguments) value.Value {
			bytes := m.readFile(args.expr(3), args.expr(0), sym.Mul(args.expr(1), args.expr(2)))
			return value.Of(sym.Div(bytes, args.expr(1)))
		}
	case "read", "_read":
		return func(m *machine, args arguments) value.Value {
			return value.Of(m.readFile(args.expr(0), args.expr(1), args.expr(2)))
		}
	case "mmap", "mmap64":
		return mapFile
	case "fgets":
		return readLines
	case "feof":
		return func(m *machine, args arguments) value.Value {
			if rest, ok := m.unread(args.expr(0)); ok {
				return value.Of(sym.Bool(rest.Bytes == ""))
			}
			return m.unknown()
		}
	case "fwrite":
		return func(m *machine, args arguments) value.Value {
			m.touch(args.expr(0), sym.Mul(args.expr(1), args.expr(2)), read, "", nil)
			return args.value(2)
		}
	}
	return nil
}

// fileText returns the content of the file that a path names, if it is at hand and is source text.
func (m *machine) fileText(path sym.Expr) *text {
	name := m.textAt(path).Bytes
	// A folder that is only known at run time leaves the rest of the name to go by.
	if hole := strings.LastIndex(name, source.Hole); hole >= 0 {
		name = strings.TrimLeft(name[hole+1:], `/\`)
	}
	if m.Files != nil && strings.LastIndexByte(name, '.') > 0 {
		if found, ok := m.Files.Locate(name, m.frame.user().unit.Path); ok {
			if content, err := m.Files.Read(found); err == nil && isKernelText(found, content) {
				return m.newText(source.FileText(found, content))
			}
		}
	}
	t := m.unknownText()
	t.length.Symbol().Min = 1
	return t
}

// isKernelText keeps data files out: the one that lies beside the source need not be the one that is used.
func isKernelText(path, content string) bool {
	if hasKernelExtension(path) {
		return !strings.Contains(content, source.Hole)
	}
	return strings.Contains(content, "kernel") && !strings.ContainsAny(content, "\x00"+source.Hole)
}

func hasKernelExtension(path string) bool {
	return slices.Contains([]string{".cl", ".ocl", ".opencl", ".clh", ".h"}, strings.ToLower(filepath.Ext(path)))
}

func (m *machine) open(path sym.Expr) value.Value {
	b := m.allocate(value.Heap, m.unknown(), zeroes)
	b.Base.Min, b.file = 1, &file{content: m.fileText(path)}
	return b.address()
}

// openStream lets a cache of compiled programs be absent, or the code that builds them from source would never run.
func openStream(m *machine, args arguments) value.Value {
	stream := m.open(args.expr(0))
	name, mode := m.textAt(args.expr(0)).Bytes, m.textAt(args.expr(1)).Bytes
	if m.loadsBinaries && strings.HasPrefix(mode, "rb") && m.fileAt(stream.Expr).content.open() && !hasKernelExtension(name) {
		stream.Expr = sym.Select(m.bounded(sym.Opaque, 0, 1), stream.Expr, sym.Const(0))
	}
	return stream
}

func (m *machine) fileAt(handle sym.Expr) *file {
	if s := handle.Symbol(); s != nil && m.blockOf(s) != nil {
		return m.blockOf(s).file
	}
	return nil
}

func seeking(returnsPosition bool) nativeFunc {
	const fromStart, fromEnd = 0, 2
	return func(m *machine, args arguments) value.Value {
		f := m.fileAt(args.expr(0))
		if f == nil {
			return m.unknown()
		}
		position := m.unknown()
		if args.expr(2).Is(fromStart) {
			position = args.value(1)
		} else if args.expr(2).Is(fromEnd) {
			position = value.Of(sym.Add(f.content.length, args.expr(1)))
		}
		m.store(args.expr(0), m.PointerSize, position, "")
		if returnsPosition {
			return position
		}
		return value.Int(0)
	}
}

// statFile gives a file's size, which is all that loaders ask of stat.
func statFile(m *machine, args arguments) value.Value {
	content := m.fileText(args.expr(0))
	if f := m.fileAt(args.expr(0)); f != nil {
		content = f.content
	}
	record := args.typeOf(1).Elem
	m.fill(args.expr(1), m.staticSize(record).Expr, &filler{})
	if record == nil {
		return m.unknown()
	}
	for _, field := range record.Fields {
		if field.Name == "st_size" {
			m.store(sym.Add(args.expr(1), sym.Const(field.Offset)), field.Type.Size, value.Of(content.length), "")
		}
	}
	if content.open() {
		return m.unknown()
	}
	return value.Int(0)
}

// unread returns what is left of a file whose content is known.
func (m *machine) unread(handle sym.Expr) (*text, bool) {
	f := m.fileAt(handle)
	if f == nil || f.content.open() {
		return nil, false
	}
	at, ok := m.load(handle, m.PointerSize, nil).Const()
	if !ok || at < 0 {
		return nil, false
	}
	return m.newText(f.content.Slice(min(int(at), len(f.content.Bytes)), len(f.content.Bytes))), true
}

// readFile reads up to size bytes, and returns how many it got.
func (m *machine) readFile(handle, into, size sym.Expr) sym.Expr {
	rest, ok := m.unread(handle)
	if !ok {
		m.touch(into, size, write, "", nil)
		m.fill(into, size, &filler{kind: input})
		if f := m.fileAt(handle); f != nil && f.content.length.Equal(size) {
			return size
		}
		return m.bounded(sym.Opaque, 0, math.MaxInt64)
	}
	got := m.prefix(rest, size)
	m.writeText(into, got, false)
	m.advance(handle, got.length)
	return got.length
}

func (m *machine) advance(handle, by sym.Expr) {
	m.store(handle, m.PointerSize, value.Of(sym.Add(m.load(handle, m.PointerSize, nil).Expr, by)), "")
}

// readLines gives a known file as one line, so that a loop which joins lines ends with the whole text.
func readLines(m *machine, args arguments) value.Value {
	rest, ok := m.unread(args.expr(2))
	switch {
	case !ok:
		m.fill(args.expr(0), args.expr(1), &filler{})
		return m.unknown()
	case rest.Bytes == "":
		return value.Int(0)
	}
	m.writeText(args.expr(0), rest, true)
	m.advance(args.expr(2), rest.length)
	return args.value(0)
}

// mapFile gives whole pages, in which zeroes follow the end of a file.
func mapFile(m *machine, args arguments) value.Value {
	page := sym.Const(4096)
	pages := sym.Div(sym.Add(args.expr(1), sym.Sub(page, sym.Const(1))), page)
	b := m.allocate(value.Heap, value.Of(sym.Mul(pages, page)), &filler{})
	if f := m.fileAt(args.expr(4)); f != nil && !f.content.open() && args.expr(5).Is(0) {
		m.writeText(b.Base.Expr(), f.content, true)
	}
	return b.address()
}
