package compile

import (
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// checkRecursion reports the calls that close a cycle below a kernel. They are only
// warnings: OpenCL C forbids recursion, but compilers for CPUs let it pass.
func (l *linker) checkRecursion() {
	running := map[*tree.Func]bool{}
	var visit func(f *tree.Func)
	visit = func(f *tree.Func) {
		if _, seen := running[f]; seen || f.Body == nil || f.Uncertain || f.Overloadable {
			return
		}
		running[f] = true
		tree.Inspect(f.Body, func(n tree.Node) bool {
			call, ok := n.(*tree.Call)
			if ok && running[call.Func] {
				running[call.Func] = false // once is enough
				l.Findings = append(l.Findings, finding.Finding{
					Rule: CompileRule, Severity: finding.Warning, Span: call.Span(), Function: f.Name,
					Message: "'" + call.Func.Name + "' is called while it runs, but OpenCL C has no recursion",
					Help:    "use a loop, with an array for a stack if need be",
				})
			} else if ok {
				visit(call.Func)
			}
			return true
		})
		running[f] = false
	}
	for _, f := range l.Unit.Funcs {
		if f.Kernel {
			visit(f)
		}
	}
}
