package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A frame holds the variables of a function. OpenCL C has no recursion, so one is enough.
type frame struct {
	registers []register
	result    register
	running   bool
}

type register struct {
	value
	owners int // how many lanes declared it
}

// A registerFile holds the variables that have no address.
type registerFile struct {
	batch *batch
	alu   *alu

	frames map[*tree.Func]*frame
	frame  *frame // of the running function
}

func (rf *registerFile) set(r *register, v value) {
	if len(r.value) != len(v) {
		r.value = make(value, len(v))
	}
	r.owners = len(rf.batch.active)
	for i := range v {
		rf.alu.overwrite(&r.value[i], v[i])
	}
}

func (rf *registerFile) of(v *tree.Var) *register {
	r := &rf.frame.registers[v.Index]
	if r.value == nil { // its declaration was jumped over
		rf.set(r, rf.alu.unknown(v.Type, anyID))
		r.owners = len(rf.batch.lanes)
	}
	return r
}
