package twin

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// builds makes trees of programs that are what the driver compiled: with its macros, and with the headers as they were.
type builds struct {
	host     Host
	programs map[uint64][]*build             // by handle, the latest first
	parts    map[[sha256.Size]byte]*snapshot // the last of each text and options that has includes, for a link to find
	macros   map[driver]map[string]*string
}

// A driver is a compiler with the options that can change its macros.
type driver struct {
	device  uint64
	options string
}

// A build is one of a program, for some devices or else for all.
type build struct {
	program  clc.Program
	devices  []uint64
	snapshot *snapshot        // nil for one that was linked
	units    map[uint64]*unit // by device
}

// A unit is a program as one device's driver compiled it.
type unit struct {
	compile.Built
	options string // for its twins
}

// A snapshot is the surroundings of one compilation. Its files are read once.
type snapshot struct {
	folder string
	files  *source.Files
}

func newBuilds(host Host) builds {
	return builds{host: host, programs: map[uint64][]*build{}, parts: map[[sha256.Size]byte]*snapshot{}, macros: map[driver]map[string]*string{}}
}

func keyOf(program clc.Program) [sha256.Size]byte {
	return sha256.Sum256([]byte(program.Options + "\x00" + program.Source.Bytes))
}

// noteBuilt reads a program's headers now, since a host may make them for one build and then remove or rewrite them.
func (b *builds) noteBuilt(handle uint64, linked bool, devices []uint64, folder string) {
	program, known := b.host.Program(handle)
	if !known {
		delete(b.programs, handle)
		return
	}
	made := &build{program: program, devices: devices, units: map[uint64]*unit{}}
	// An earlier build lasts for the devices that this one leaves out, unless it is of a program that had this address before.
	b.programs[handle] = append([]*build{made}, slices.DeleteFunc(b.programs[handle], func(earlier *build) bool {
		return len(devices) == 0 || slices.Equal(earlier.devices, devices) || earlier.program.Source.Bytes != program.Source.Bytes
	})...)
	if linked {
		return
	}
	made.snapshot = &snapshot{folder: folder, files: source.NewFiles(folder, nil)}
	if len(program.Headers) > 0 || strings.Contains(program.Source.Bytes, "include") || strings.Contains(program.Options, "-include") {
		b.parts[keyOf(program)] = made.snapshot
		compile.AsBuilt(program, compile.Driver{Folder: b.folders(made)})
	}
}

func (b *builds) folders(made *build) func(clc.Program) (string, source.Reader) {
	return func(part clc.Program) (string, source.Reader) {
		s := made.snapshot
		if s == nil {
			s = b.parts[keyOf(part)]
		}
		if s == nil {
			return "", nil
		}
		return s.folder, s.files
	}
}

// unit returns a program as a device's driver compiled it. Answers holds what the driver said to the unit's last Unasked, if anything.
func (b *builds) unit(handle, device uint64, answers []string) (*unit, error) {
	all := b.programs[handle]
	if all == nil {
		return nil, errors.New("its program was not seen to be built from source")
	}
	// A sub-device is in no list.
	made := all[max(0, slices.IndexFunc(all, func(m *build) bool { return len(m.devices) == 0 || slices.Contains(m.devices, device) }))]
	u, options := made.units[device], compile.CodeOptions(made.program.Options)
	if u != nil && len(u.Unasked) == 0 {
		return u, nil
	}
	key := driver{device: device, options: options}
	if b.macros[key] == nil {
		b.macros[key] = map[string]*string{}
	}
	if len(answers) > 0 && !readMacros(answers[0], b.macros[key]) {
		return nil, errors.New("the driver did not say which macros it defines")
	}
	u = &unit{Built: compile.AsBuilt(made.program, compile.Driver{Macros: b.macros[key], Folder: b.folders(made)}), options: options}
	made.units[device] = u
	return u, nil
}

// macroEnd shows that the answer of a macroSource is whole.
const macroEnd = "."

// macroSource returns a kernel that writes a line for each name: the name alone, or with "=" and its expansion.
func macroSource(names []string) string {
	var text strings.Builder
	text.WriteString("#define CLLINT_QUOTE(x) #x\n#define CLLINT_EXPAND(x) CLLINT_QUOTE(x)\n__constant char cllint_text[] =\n")
	for _, name := range names {
		// The parentheses keep an expansion with commas one argument.
		fmt.Fprintf(&text, "\"%[1]s\"\n#ifdef %[1]s\n\"=\" CLLINT_EXPAND((%[1]s))\n#endif\n\"\\n\"\n", name)
	}
	fmt.Fprintf(&text, `%q;
__kernel void %s(__global char *out) {
    for (int i = 0; i < sizeof cllint_text && i < %d; i++)
        out[i] = cllint_text[i];
}
`, macroEnd, trace.MacroKernel, trace.MacroBytes)
	return text.String()
}

func readMacros(answer string, macros map[string]*string) bool {
	lines, whole := strings.CutSuffix(answer, "\n"+macroEnd)
	if !whole {
		return false
	}
	for line := range strings.SplitSeq(lines, "\n") {
		name, expansion, defined := strings.Cut(line, "=")
		if macros[name] = nil; defined {
			expansion = strings.TrimSuffix(strings.TrimPrefix(expansion, "("), ")")
			macros[name] = &expansion
		}
	}
	return true
}
