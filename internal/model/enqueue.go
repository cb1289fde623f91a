package model

import (
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// enqueue applies a clEnqueue call and returns its result, if that is not a status.
func (s step) enqueue() (result sym.Expr) {
	command := s.newCommand()
	command.Queue = s.op.Operands[0].Object
	mayBlock := false
	if blocking := s.op.Role(clapi.Blocking); blocking != nil {
		command.Blocking = s.holds(sym.NotEq(blocking.Expr, sym.Const(0)))
		mayBlock = !s.holds(sym.Eq(blocking.Expr, sym.Const(0)))
	}
	s.order(command)
	s.describe(command)
	unmaps := s.op.Name == "clEnqueueUnmapMemObject" || s.op.Name == "clEnqueueSVMUnmap"
	if i := s.ends(s.op); unmaps && i >= 0 {
		command.Ends = s.mapped[i].Mapping
	}
	for c, r := range s.rules(s.Host) {
		if r.Command != nil {
			r.Command(c, command)
		}
	}
	s.submit(command)
	s.moveData(command)
	switch s.op.Name {
	case "clEnqueueMapBuffer", "clEnqueueMapImage", "clEnqueueSVMMap":
		result = s.mapMemory(command)
	case "clEnqueueUnmapMemObject", "clEnqueueSVMUnmap":
		s.unmapMemory()
	}
	if command.Blocking {
		s.wait([]*Command{command})
	} else if mayBlock {
		s.doubt(command)
	}
	if out := s.op.Role(clapi.EventOut); out != nil && !out.Is(0) {
		command.Event = s.newObject(Event)
		command.Event.Command = command
		s.add(command.Event, State{})
		s.Store(out.Expr, s.word(), value.Of(command.Event.Symbol.Expr()))
	}
	return result
}

// describe fills in the memory that a command touches.
func (s step) describe(command *Command) {
	if kernel := s.op.Arg("kernel"); kernel != nil {
		s.launch(command, kernel.Object)
		return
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
	n, known := s.number(s.op.Operands[list.Spec.Length].Expr)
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
	if spec.Length < 0 {
		return use
	}
	length := &s.op.Operands[spec.Length]
	switch {
	case spec.Role == clapi.SVMPointer:
		_, use.Offset, _ = s.Block(operand.Expr)
	case spec.Start >= 0 && s.op.Operands[spec.Start].Spec.Role == clapi.Offset:
		use.Offset = s.op.Operands[spec.Start].Expr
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
	switch length := &s.op.Operands[operand.Spec.Length]; {
	case length.Spec.Role != clapi.Region:
		use.Size = length.Expr
	case operand.Spec.Start < 0:
		use.Size, use.Gaps = s.imageBytes(s.op.Object("image"), s.op.Value("row_pitch", "input_row_pitch"), s.op.Value("slice_pitch", "input_slice_pitch"))
	default:
		box := newBox(s.sizes(length.Expr, 3), s.op.Value("host_row_pitch"), s.op.Value("host_slice_pitch"))
		use.Address = sym.Add(use.Address, box.offset(s.sizes(s.op.Operands[operand.Spec.Start].Expr, 3)))
		use.Size, use.Gaps = box.extent()
	}
	if block, offset, ok := s.Block(use.Address); ok {
		use.Block, use.Offset = block.Base, offset
	}
	return use
}
