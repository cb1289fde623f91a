package cfg

import (
	"math"
	"slices"
)

// order sorts nodes into a weak topological order: each strongly connected
// component is a stretch that starts with its header, and is itself so sorted.
// It returns the new index of node 0.
func order(nodes []Node) (sorted []Node, entry int) {
	o := orderer{nodes: nodes, number: make([]int, len(nodes)), place: make([]int, len(nodes)), free: len(nodes)}
	for at := range nodes {
		if o.number[at] == 0 {
			o.visit(at)
		}
	}
	sorted = make([]Node, len(nodes))
	for at, n := range nodes {
		for i, next := range n.Next {
			n.Next[i] = o.place[next]
		}
		sorted[o.place[at]] = n
	}
	var open []int
	for at := range sorted {
		for len(open) > 0 && sorted[open[len(open)-1]].LoopEnd <= at {
			open = open[:len(open)-1]
		}
		if sorted[at].LoopEnd > 0 {
			open = append(open, at)
		}
		if sorted[at].Loop = -1; len(open) > 0 {
			sorted[at].Loop = open[len(open)-1]
		}
	}
	return sorted, o.place[0]
}

// An orderer is Bourdoncle's algorithm. It hands out places from the back.
type orderer struct {
	nodes   []Node
	number  []int // 0 before the visit
	place   []int
	stack   []int
	visited int
	free    int
}

const placed = math.MaxInt

func (o *orderer) visit(at int) (head int) {
	o.stack = append(o.stack, at)
	o.visited++
	o.number[at], head = o.visited, o.visited
	cyclic := false
	// Backward, so that the first successor, which is first in the source, gets the earlier place.
	for _, next := range slices.Backward(o.nodes[at].Next) {
		reach := o.number[next]
		if reach == 0 {
			reach = o.visit(next)
		}
		if reach <= head {
			head, cyclic = reach, true
		}
	}
	if head != o.number[at] {
		return head
	}
	o.number[at] = placed
	for ; o.stack[len(o.stack)-1] != at; o.stack = o.stack[:len(o.stack)-1] {
		o.number[o.stack[len(o.stack)-1]] = 0
	}
	o.stack = o.stack[:len(o.stack)-1]
	if cyclic {
		o.nodes[at].LoopEnd = o.free
		for _, next := range slices.Backward(o.nodes[at].Next) {
			if o.number[next] == 0 {
				o.visit(next)
			}
		}
	}
	o.free--
	o.place[at] = o.free
	return head
}
