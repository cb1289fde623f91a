package model

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/launch"
)

const (
	maxArgs   = 256 // more than any device takes
	maxFields = 32
)

// A Binding is the value that was set for one kernel argument. It does not change.
type Binding struct {
	// Op is the call. It is nil if paths that set different values have merged,
	// and then nothing else is known but the Index.
	Op    *Op
	Index int         // -1 if not known
	Size  value.Value // arg_size
	// Pointer is arg_value: the address of the value, NULL, or an SVM pointer.
	Pointer *Operand
	SVM     bool // set by clSetKernelArgSVMPointer
	// Value is the scalar behind Pointer, if Loaded is true: Size was 1, 2, 4 or 8.
	Value  value.Value
	Loaded bool
	Fields map[int64]sym.Expr // the integer members of a struct or vector, by offset
	// Site and Route are those of the call. They outlast a merge of values that one call has set.
	Site  *Site
	Route Route
	// Misfits are the signatures that the value does not suit. The rules on arguments fill it in.
	Misfits map[*launch.Kernel]bool
	// Misuses are the findings about it, by the kernel's definition.
	Misuses map[source.Span]Misuse
	Object  *Object // the memory object, SVM allocation, sampler or queue, if it is one
}

// Name returns the host's name for the value, without quotes.
func (b *Binding) Name() string {
	if b.Object != nil && b.Object.Symbol.Name != "" {
		return b.Object.Symbol.Name
	}
	if b.Pointer == nil {
		return ""
	}
	text := b.Pointer.Text
	return text[strings.LastIndexByte(text, '&')+1:]
}

// Arg returns the binding of a kernel's argument, or nil.
func (s *State) Arg(index int) *Binding {
	if index < 0 || index >= len(s.Args) {
		return nil
	}
	return s.Args[index]
}

func (s step) bind() {
	kernel := s.op.Object("kernel")
	b := &Binding{Op: s.op, Index: -1, Site: s.op.Site, Route: s.op.Site.Route(), Pointer: s.op.Arg("arg_value"), SVM: s.op.Name == "clSetKernelArgSVMPointer"}
	s.op.binding = b
	if index, ok := s.number(s.op.Value("arg_index")); ok && index >= 0 {
		b.Index = int(min(index, maxArgs))
	}
	if b.SVM {
		b.Object, b.Value, b.Loaded = b.Pointer.Object, b.Pointer.Value, true
		b.Size.Expr = sym.Const(s.word())
	} else {
		b.Size = s.op.Arg("arg_size").Value
		s.loadArgument(b, kernel)
	}
	s.assume(b.Object, b.Value.Assumed)
	s.noteBinding(kernel, b)
	if kernel == nil {
		s.forgetContent(b.Object)
		return
	}
	if kernel.Signature() != nil && !b.SVM {
		s.traceMemory(b.Object, len(s.op.Operands)-1)
	}
	for c, r := range s.rules(s.Host) {
		if r.Bound != nil {
			r.Bound(c, kernel, b)
		}
	}
	s.session.noteOutcome(kernel, b)
	if b.Index < 0 || s.unsure(kernel) {
		s.forgetContent(b.Object)
	}
	s.havoc(kernel)
	if b.Index < 0 {
		s.forgetArgs(kernel)
		return
	}
	s.linkBinding(kernel, b)
	s.change(kernel, func(state *State) {
		args := make([]*Binding, max(len(state.Args), b.Index+1))
		copy(args, state.Args)
		args[b.Index], state.Args, state.Launched = b, args, false
	})
}

func (s step) loadArgument(b *Binding, kernel *Object) {
	address := b.Pointer.Expr
	var pointee *ir.Type
	if t := b.Pointer.Type; t != nil && (t.Kind == ir.Pointer || t.Kind == ir.Array) {
		pointee = t.Elem
	}
	size, _ := s.number(b.Size.Expr)
	if size <= 0 || s.room(address, size, 1) == 0 {
		return
	}
	if size == 1 || size == 2 || size == 4 || size == 8 {
		b.Value, b.Loaded = s.Load(address, size), true
		b.Value.Expr = s.Facts().Resolve(b.Value.Expr)
		b.Object = s.known(b.Value.Expr)
	}
	if b.Object == nil && size == s.word() {
		if kind := expectedKind(pointee, kernel, b.Index); kind != 0 {
			b.Object = s.adopt(b.Value.Expr, kind)
		}
	}
	if pointee != nil && pointee.Size == size && (pointee.Kind == ir.Struct || pointee.Kind == ir.Vector) {
		b.Fields = map[int64]sym.Expr{}
		s.loadFields(b.Fields, address, 0, pointee)
	}
}

// expectedKind returns the kind of handle that an argument of unknown origin is, or 0.
func expectedKind(pointee *ir.Type, kernel *Object, index int) Kind {
	if pointee != nil && pointee.Kind == ir.Handle {
		return KindOf(pointee.Handle)
	}
	if kernel == nil || pointee != nil && (pointee.Kind == ir.Int || pointee.Kind == ir.Float) {
		return 0
	}
	if p := kernel.Param(index); p != nil && (p.Class == launch.GlobalPointer || p.Class == launch.ConstantPointer || p.Class == launch.Image) {
		return Memory
	}
	return 0
}

func (s step) loadFields(fields map[int64]sym.Expr, address sym.Expr, offset int64, t *ir.Type) {
	if t == nil || len(fields) >= maxFields {
		return
	}
	switch t.Kind {
	case ir.Int:
		if v := s.Load(sym.Add(address, sym.Const(offset)), t.Size); !IsUndefined(v.Expr) {
			fields[offset] = v.Expr
		}
	case ir.Vector, ir.Array:
		for i := int64(0); t.Elem != nil && i < min(t.Len, maxFields); i++ {
			s.loadFields(fields, address, offset+i*t.Elem.Size, t.Elem)
		}
	case ir.Struct:
		for _, field := range t.Fields {
			s.loadFields(fields, address, offset+field.Offset, field.Type)
		}
	}
}

// forgetArgs notes that any argument of a kernel may have been set.
func (p *path) forgetArgs(kernel *Object) {
	if state := p.state(kernel); state.ArgsKnown || len(state.Args) > 0 {
		p.forgetBound(state.Args)
		p.change(kernel, func(state *State) { state.Args, state.ArgsKnown = nil, false })
	}
}

// forgetBound gives up on the content of buffers that a later launch may write unnoticed.
func (p *path) forgetBound(bindings []*Binding) {
	for _, b := range bindings {
		if b != nil {
			p.forgetContent(b.Object)
		}
	}
}
