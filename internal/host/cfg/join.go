package cfg

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
)

// Joins returns, for each node, the first node that all ways on from it pass: its immediate
// post-dominator. That is len(nodes) if they only meet in returning. Ways that end the program
// do not count, and a node from which no way returns has -1.
func Joins(nodes []Node, endsProgram func(*Node) bool) []int {
	exit := len(nodes)
	next := func(at int) []int {
		switch n := &nodes[at]; {
		case n.Last().Op == ir.Return:
			return []int{exit}
		case !endsProgram(n):
			return n.Next
		}
		return nil
	}
	previous := make([][]int, exit+1)
	for at := range nodes {
		for _, to := range next(at) {
			previous[to] = append(previous[to], at)
		}
	}
	// Cooper, Harvey and Kennedy's algorithm on the reversed graph. Any order in which a node
	// comes after one of its successors will do.
	order, rank, join := []int{exit}, make([]int, exit+1), slices.Repeat([]int{-1}, exit+1)
	join[exit] = exit
	for i := 0; i < len(order); i++ {
		for _, at := range previous[order[i]] {
			if join[at] < 0 {
				join[at], rank[at], order = order[i], len(order), append(order, at)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, at := range order[1:] {
			common := join[at]
			for _, to := range next(at) {
				for join[to] >= 0 && to != common {
					if rank[to] > rank[common] {
						to = join[to]
					} else {
						common = join[common]
					}
				}
			}
			join[at], changed = common, changed || common != join[at]
		}
	}
	return join[:exit]
}
