package hostkernel

import "github.com/cllint/cllint/internal/opencl/model"

// An absence is what the host does once it has seen the creation of a missing kernel fail.
type absence struct{ used, replaced bool }

type absences map[*model.Object]*absence

// watchFailure has the engine follow the failed creation of a kernel beyond the error handling.
func watchFailure(c *model.Context, kernel *model.Object) {
	kernel.Symbol.MustFail = true
	if status := kernel.Made.Status; status != nil {
		status.MustFail = true
	}
	all := model.Remember[absences](c)
	if *all == nil {
		*all = absences{}
	}
	(*all)[kernel] = new(absence)
}

func followFailure(c *model.Context, op *model.Op) {
	if op.Name == "clReleaseKernel" {
		return
	}
	given, all := op.Arg("kernel"), *model.Remember[absences](c)
	if given == nil || len(all) == 0 {
		return
	}
	for kernel, a := range all {
		switch {
		case !c.State(kernel).Failed:
		case given.Object == kernel || given.Is(0):
			a.used = true
		case op.Func.Enqueues:
			a.replaced = true
		}
	}
}

// withdrawProbes takes back the findings for the kernels that the host does without.
func withdrawProbes(c *model.Context) {
	for kernel, a := range *model.Remember[absences](c) {
		if a.replaced && !a.used {
			c.Withdraw(request(kernel))
		}
	}
}
