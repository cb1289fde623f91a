package model

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// enqueue applies a clEnqueue call and returns its result, if that is not a status.
func (s step) enqueue() (result sym.Expr) {
	command := s.newCommand()
	command.Queue = s.op.Operands[0].Object
	blocks := sym.False
	if blocking := s.op.Role(clapi.Blocking); blocking != nil {
		blocks = s.Facts().Decide(sym.NotEq(blocking.Expr, sym.Const(0)))
	}
	command.Blocking = blocks == sym.True
	s.order(command)
	s.describe(command)
	for c, r := range s.rules(s.Host) {
		if r.Command != nil {
			r.Command(c, command)
		}
	}
	s.submit(command)
	s.moveData(command)
	if command.IsMap() {
		result = s.mapMemory(command)
	} else if command.isUnmap() {
		s.unmapMemory(command)
	} else if s.op.HandsOverGL() {
		s.handOver()
	}
	switch blocks {
	case sym.True:
		s.wait([]*Command{command})
	case sym.Undecided:
		s.flush(command.Queue)
		s.doubt(command)
	}
	s.giveEvent(command)
	return result
}

func (s step) giveEvent(command *Command) {
	out := s.op.Role(clapi.EventOut)
	if out == nil || out.Is(0) {
		return
	}
	command.Event = s.newObject(Event)
	command.Event.Command = command
	s.add(command.Event, State{})
	s.Store(out.Expr, s.word(), value.Of(command.Event.Symbol.Expr()))
}

// describe fills in the memory that a command touches.
func (s step) describe(command *Command) {
	if kernel := s.op.Arg("kernel"); kernel != nil {
		s.launch(command, kernel.Object)
		return
	}
	if command.isUnmap() {
		command.Ends = s.ends(s.op)
	}
	for i := range s.op.Operands {
		switch operand := &s.op.Operands[i]; operand.Spec.Role {
		case clapi.Handle, clapi.SVMPointer:
			if operand.Object != nil && operand.Object.Kind.IsMemory() {
				command.Memory = append(command.Memory, s.memoryUse(operand))
			}
		case clapi.HostPointer:
			command.Host = append(command.Host, s.hostUse(operand))
			if svm := s.svmAt(operand.Expr); svm != nil {
				command.Memory = append(command.Memory, MemoryUse{Object: svm, Operand: operand, MayWrite: operand.Spec.Access&clapi.Write != 0})
			}
		case clapi.HandleList:
			for j := range operand.Items {
				if item := &operand.Items[j]; item.Object != nil {
					command.Memory = append(command.Memory, MemoryUse{Object: item.Object, Operand: item, MayWrite: s.op.Name != "clEnqueueMigrateMemObjects"})
				}
			}
		case clapi.Array:
			s.escapePointers(operand)
		}
	}
}

// escapePointers gives up on the SVM allocations in a list, which a command frees or moves.
func (s step) escapePointers(list *Operand) {
	n, known := s.number(s.op.Length(list).Expr)
	if !known {
		s.Escape(list.Expr)
	}
	for _, pointer := range s.words(list.Expr, min(n, maxItems)) {
		s.escape(s.svmAt(pointer.Expr))
	}
}

func (s step) memoryUse(operand *Operand) MemoryUse {
	spec := operand.Spec
	use := MemoryUse{Object: operand.Object, Operand: operand, Reads: spec.Access&clapi.Read != 0, Writes: spec.Access&clapi.Write != 0}
	use.MayWrite = use.Writes
	start, length := s.op.Start(operand), s.op.Length(operand)
	switch {
	case length == nil:
		return use
	case spec.Role == clapi.SVMPointer:
		_, use.Offset, _ = s.Block(operand.Expr)
	case start != nil && start.Spec.Role == clapi.Offset:
		use.Offset = start.Expr
	default:
		return use
	}
	use.Linear, use.Size = true, length.Expr
	if length.Spec.Role == clapi.Region {
		use.Size, _ = s.imageBytes(s.op.Object("src_image", "dst_image"), sym.Expr{}, sym.Expr{})
	}
	return use
}

func (s step) hostUse(operand *Operand) HostUse {
	use := HostUse{Operand: operand, Address: operand.Expr, Write: operand.Spec.Access&clapi.Write != 0}
	switch start, length := s.op.Start(operand), s.op.Length(operand); {
	case length.Spec.Role != clapi.Region:
		use.Size = length.Expr
	case start == nil:
		use.Size, use.Gaps = s.imageBytes(s.op.Object("image"), s.op.Value("row_pitch", "input_row_pitch"), s.op.Value("slice_pitch", "input_slice_pitch"))
	default:
		box := NewBox(s.triple(length.Expr), s.op.Value("host_row_pitch"), s.op.Value("host_slice_pitch"))
		use.Address = sym.Add(use.Address, box.Offset(s.triple(start.Expr)))
		use.Size, use.Gaps = box.Extent()
	}
	if block, offset, ok := s.Block(use.Address); ok {
		use.Block, use.Offset = block.Base, offset
	}
	return use
}
