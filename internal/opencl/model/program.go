package model

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// maxPieces bounds the strings of one program that are read.
const maxPieces = 1024

var unknownText = source.Text{Bytes: source.Hole}

// A Piece is one of the strings that a program's source was given in.
type Piece struct {
	value.String
	Address sym.Expr
	Length  value.Value // 0 for a terminated string
}

// A Build is one build, compilation or link of a program. It does not change.
type Build struct {
	Op      *Op     // nil if the module was found by a kernel's name
	Object  *Object // the program; nil likewise
	Program clc.Program
	// Module is nil for a binary, and without a compiler.
	Module launch.Module
	// Executable is false for a compilation or library, which has yet to be linked.
	Executable bool
	// Assumed is what it takes for the program to have this text and these options.
	Assumed evidence.Set
	// Others are the program's earlier builds that still hold, since they were for other devices.
	Others []*Build
}

func (s step) fillProgram(o *Object) State {
	switch s.op.Name {
	case "clCreateProgramWithSource":
		o.Pieces = s.pieces()
	case "clCreateProgramWithBuiltInKernels":
		return State{}
	case "clLinkProgram":
		build := s.linkProgram(o)
		return State{Build: build, Unbuilt: !build.Executable}
	}
	return State{Unbuilt: true}
}

func (s step) pieces() []Piece {
	count, whole := s.number(s.op.Value("count"))
	addresses := s.words(s.op.Value("strings"), min(max(count, 1), maxPieces))
	lengthsAt := s.op.Value("lengths")
	lengths := s.words(lengthsAt, int64(len(addresses)))
	var pieces []Piece
	for i, address := range addresses {
		piece := Piece{Address: address.Expr}
		if i < len(lengths) {
			piece.Length = lengths[i]
		} else if !lengthsAt.Is(0) {
			piece.Length = value.Of(s.opaque())
		}
		piece.String = s.String(piece.Address, piece.Length.Expr)
		piece.Assumed = piece.Assumed.With(address.Assumed)
		pieces = append(pieces, piece)
	}
	if !whole || int64(len(pieces)) < count || len(pieces) == 0 {
		pieces = append(pieces, Piece{String: value.String{Text: unknownText}, Address: s.opaque()})
	}
	return pieces
}

// Text returns the source of a program: its pieces, joined.
func (o *Object) Text() source.Text {
	if len(o.Pieces) == 0 {
		return unknownText
	}
	texts := make([]source.Text, len(o.Pieces))
	for i, piece := range o.Pieces {
		texts[i] = piece.Text
		if runs := piece.Text.Runs; i > 0 && len(runs) > 0 && runs[0].Offset == 0 {
			texts[i].Runs = slices.Clone(runs)
			texts[i].Runs[0].Boundary = true
		}
	}
	return source.Concat(texts...)
}

func (o *Object) textBasis() (assumed evidence.Set) {
	for _, piece := range o.Pieces {
		assumed = assumed.With(piece.Assumed)
	}
	return assumed
}

func (s step) build() {
	o := s.op.Object("program")
	if o == nil || o.Made != nil && o.Made.Name == "clLinkProgram" { // that keeps the executable which it has
		return
	}
	build := &Build{Op: s.op, Object: o, Executable: s.op.Name == "clBuildProgram", Others: s.forOtherDevices(s.state(o).Build)}
	build.Program = clc.Program{
		Source: o.Text(), Options: s.text(s.op.Value("options")), From: s.op.Span().File,
		Headers: s.headers(), Partial: !build.Executable,
	}
	if holes := strings.Count(build.Program.Options, source.Hole); holes > 0 {
		build.Program.OnlyNumbersUnknown = s.String(s.op.Value("options"), sym.Expr{}).NumericHoles == holes
	}
	build.Assumed = o.textBasis().With(s.op.Arg("options").Assumed)
	if build.Executable {
		s.compile(build)
	}
	s.change(o, func(state *State) { state.Build, state.Unbuilt = build, !build.Executable && !s.unsure(o) })
	s.havoc(o)
	s.announce(build)
}

// forOtherDevices returns those of a program's builds that this one does not replace. The last build may be nil.
func (s step) forOtherDevices(last *Build) []*Build {
	if last == nil || last.Op == nil {
		return nil
	}
	return without(append(slices.Clip(last.Others), last), func(earlier *Build) bool {
		devices := earlier.Op.Arg("device_list")
		return devices == nil || !slices.ContainsFunc(devices.Items, func(device Operand) bool { return s.op.Arg("device_list").Lacks(device.Object) })
	})
}

func (s step) headers() map[string]source.Text {
	list := s.op.Arg("input_headers")
	if list == nil || len(list.Items) == 0 {
		return nil
	}
	headers := map[string]source.Text{}
	for i, name := range s.words(s.op.Value("header_include_names"), int64(len(list.Items))) {
		if header := list.Items[i].Object; header != nil {
			headers[s.text(name.Expr)] = header.Text()
		}
	}
	return headers
}

func (s step) linkProgram(o *Object) *Build {
	options, inputs := s.text(s.op.Value("options")), s.op.Arg("input_programs")
	build := &Build{Op: s.op, Object: o, Executable: !strings.Contains(options, "-create-library")}
	partial := !inputs.Whole || !build.Executable
	var programs []clc.Program
	for _, input := range inputs.Items {
		if input.Object == nil || s.state(input.Object).Build == nil {
			partial = true
			continue
		}
		program := s.state(input.Object).Build.Program
		build.Assumed = build.Assumed.With(s.state(input.Object).Build.Assumed)
		linked := program.Linked
		program.Linked = nil
		partial = partial || !program.Source.Known()
		programs = append(append(programs, program), linked...)
	}
	build.Program.Source = unknownText
	if len(programs) > 0 {
		build.Program = programs[0]
		build.Program.Linked, build.Program.Partial = programs[1:], partial
	}
	if build.Executable {
		s.compile(build)
	}
	return build
}

func (s step) compile(build *Build) {
	compiler, program := s.session.options.Compiler, build.Program
	if compiler != nil && !s.argumentsOnly && (strings.Trim(program.Source.Bytes, source.Hole) != "" || len(program.Linked) > 0) {
		program.Assumed = program.Assumed.With(evidence.OfText(program.Source))
		build.Module = compiler.Compile(program)
		s.noteBuilt(build)
	}
}

func (s step) announce(build *Build) {
	for c, r := range s.rules(s.Host) {
		if r.Built != nil {
			r.Built(c, build)
		}
	}
}

// executable returns what a program's kernels come from. If its build was not seen, the options are unknown.
func (s step) executable(program *Object) *Build {
	if program == nil {
		return nil
	}
	if build := s.state(program).Build; build != nil && build.Executable {
		return build
	}
	if len(program.Pieces) == 0 {
		return nil
	}
	build := s.assumeBuilt(program)
	s.change(program, func(state *State) { state.Build, state.Unbuilt = build, false })
	return build
}

func (s step) assumeBuilt(program *Object) *Build {
	build := &Build{Op: s.op, Object: program, Executable: true, Assumed: program.textBasis()}
	build.Program = clc.Program{Source: program.Text(), Options: source.Hole, From: program.Created().File}
	s.compile(build)
	return build
}
