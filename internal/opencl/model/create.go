package model

import (
	"strings"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// newObject starts an object that the call makes, in the context of the call's other objects.
func (s step) newObject(kind Kind) *Object {
	o := &Object{Kind: kind, Made: s.op}
	if kind == SVM {
		o.Symbol = s.Allocate(value.SVM, s.op.Arg("size").Value)
	} else {
		o.Symbol = s.Symbol(sym.Handle, "")
	}
	if len(s.op.Operands) > 0 {
		if first := s.op.Operands[0].Object; first != nil {
			o.Context = first.Home()
		}
	}
	return o
}

// add puts a finished object on the path, with one reference, and shows it to the rules.
func (s step) add(o *Object, state State) {
	s.register(o)
	s.op.made = append(s.op.made, o)
	state.Object, state.Refs, state.Assumed = o, 1, state.Assumed.With(s.op.Site.Assumed).With(s.op.Site.Premises)
	state.Unwritten = state.Unwritten && !s.hides(HiddenCommands)
	state.BuiltFor = s.builtFor(o, state.Unbuilt)
	s.objects.Set(o.Symbol.ID, &state)
	if o.FromGL() {
		s.session.sharesGL = true
		s.noteHandover(o)
	}
	for c, r := range s.rules(s.Host) {
		if r.Created != nil {
			r.Created(c, o)
		}
	}
}

// create applies a call that returns a new object.
func (s step) create() *Object {
	kind := KindOf(s.op.Func.Result.Name)
	if s.op.Name == "clSVMAlloc" {
		kind = SVM
	}
	o := s.newObject(kind)
	s.setResult(o.Symbol)
	var state State
	switch kind {
	case CLContext:
		o.Devices = s.op.deviceList()
	case Queue:
		o.Parent = s.op.Object("device")
		o.Flags, o.FlagsKnown = s.queueFlags()
		o.FlagsAssumed = s.op.Arg("properties").Assumed
	case Memory, SVM:
		s.keepPointedTo()
		state = s.fillMemory(o)
	case Sampler:
		o.Sampling = s.sampling()
	case Program:
		state = s.fillProgram(o)
	case Kernel:
		state = s.fillKernel(o)
	case Event:
		o.Command = s.newCommand()
		o.Command.Event, o.Command.Gates = o, []*Command{o.Command}
		s.submit(o.Command)
	}
	s.add(o, state)
	if state.Build != nil {
		s.announce(state.Build)
	}
	return o
}

// queueFlags returns the properties of a new queue, which are a bit field or an entry of a list.
func (s step) queueFlags() (flags int64, known bool) {
	list := s.op.Arg("properties")
	if list.Spec.Role != clapi.Properties {
		return s.number(list.Expr)
	}
	return s.property(list, clapi.CL_QUEUE_PROPERTIES, 0)
}

// property returns what a list of properties gives for a name, or the default if it does not have the name.
func (s step) property(list *Operand, name, byDefault int64) (given int64, known bool) {
	if list.Is(0) {
		return byDefault, true
	}
	size := s.sizeOf(list.Spec.Type.Elem())
	entry := func(i int64) (int64, bool) { return s.number(s.Load(sym.Add(list.Expr, sym.Const(i*size)), size).Expr) }
	for i := int64(0); i < s.room(list.Expr, size, maxItems); i += 2 {
		switch key, ok := entry(i); {
		case !ok:
			return 0, false
		case key == 0:
			return byDefault, true
		case key == name:
			return entry(i + 1)
		}
	}
	return 0, false
}

func (s step) fillMemory(o *Object) State {
	o.Flags, o.FlagsKnown = s.number(s.op.Value("flags"))
	if flags := s.op.Arg("flags"); flags != nil {
		o.FlagsAssumed = flags.Assumed
	}
	switch name := s.op.Name; {
	case name == "clCreateSubBuffer":
		s.fillSubBuffer(o)
		return State{}
	case name == "clSVMAlloc":
		o.Size = s.op.Arg("size").Value
		s.host(o.Symbol, o)
		return State{}
	case strings.HasPrefix(name, "clCreateBuffer"):
		o.Kind, o.Size = Buffer, s.op.Arg("size").Value
	case strings.HasPrefix(name, "clCreateImage"):
		s.fillImage(o)
	default:
		o.Kind, o.Size = sharedKind(name), value.Of(s.opaque())
		return State{}
	}
	pointer := s.op.Value("host_ptr")
	if o.Has(clapi.CL_MEM_USE_HOST_PTR) && !o.Has(clapi.CL_MEM_COPY_HOST_PTR|clapi.CL_MEM_ALLOC_HOST_PTR) {
		s.setHost(o, pointer)
	}
	// A property list can name memory of another API.
	plain := s.op.Value("properties").Is(0) && o.Parent == nil
	if o.Has(clapi.CL_MEM_COPY_HOST_PTR) {
		return State{Unwritten: plain && s.isUnset(pointer, o.Size.Expr)}
	}
	return State{Unwritten: plain && o.FlagsKnown && pointer.Is(0) && !o.Has(clapi.CL_MEM_USE_HOST_PTR)}
}

func sharedKind(name string) Kind {
	switch name {
	case "clCreatePipe":
		return Pipe
	case "clCreateFromGLBuffer":
		return Buffer
	}
	return Image
}

func (s step) fillSubBuffer(o *Object) {
	region := s.sizes(s.op.Value("buffer_create_info"), 2)
	o.Kind, o.Parent, o.Origin, o.Size = Buffer, s.op.Object("buffer"), region[0], value.Of(region[1])
	if words := s.words(s.op.Value("buffer_create_info"), 2); len(words) == 2 {
		o.Size.Origin = words[1].Origin
	}
	parent := o.Parent
	if parent == nil || !parent.FlagsKnown {
		o.FlagsKnown = false
		return
	}
	for _, group := range [...]int64{clapi.KernelAccess, clapi.HostAccess, clapi.HostData | clapi.CL_MEM_ALLOC_HOST_PTR} {
		if o.Flags&group == 0 {
			o.Flags |= parent.Flags & group
		}
	}
	if parent.HostBlock != nil {
		s.setHost(o, sym.Add(parent.HostPtr, o.Origin))
	}
}
