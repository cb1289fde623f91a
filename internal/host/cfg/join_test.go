package cfg

import (
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/host/ir"
)

func TestJoins(t *testing.T) {
	returns, aborts := []int{}, []int(nil)
	for name, c := range map[string]struct {
		next [][]int
		want []int
	}{
		"if and else":  {[][]int{{1, 2}, {3}, {3}, returns}, []int{3, 3, 3, 4}},
		"early return": {[][]int{{1, 2}, returns, {3}, returns}, []int{4, 4, 3, 4}},
		"exit":         {[][]int{{1, 2}, aborts, returns}, []int{2, -1, 3}},
		"loop":         {[][]int{{1, 3}, {2, 3}, {0}, returns}, []int{3, 3, 0, 4}},
	} {
		nodes := make([]Node, len(c.next))
		for i, next := range c.next {
			op := ir.Branch
			if next != nil && len(next) == 0 {
				op = ir.Return
			}
			nodes[i] = Node{Instrs: []ir.Instr{{Op: op}}, Next: next}
		}
		if got := Joins(nodes, func(*Node) bool { return false }); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
