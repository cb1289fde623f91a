package observe

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/host/sym"
)

// mostUnmapped bounds the shadows that stay known after their unmap.
const mostUnmapped = 1024

// A region is memory that OpenCL gave to the program.
type region struct {
	start, size uint64
	address     sym.Expr
	shadowed    bool
	mappedAt    *LineCalls // until it is unmapped
}

func (m *memory) regionIndex(address uint64) int {
	after, _ := slices.BinarySearchFunc(m.regions, address+1, func(r region, address uint64) int { return cmp.Compare(r.start, address) })
	return after - 1
}

// regionAt returns the region that holds an address. The end of a shadow belongs to it too.
func (m *memory) regionAt(address uint64) *region {
	if i := m.regionIndex(address); i >= 0 {
		if r := &m.regions[i]; address-r.start < max(r.size, 1) || r.shadowed && address-r.start == r.size {
			return r
		}
	}
	return nil
}

// addRegion notes the memory that a map or an allocation gave.
func (r *Recording) addRegion(call *trace.Call, address sym.Expr) {
	added := region{start: call.Result, address: address, shadowed: call.Shadowed}
	if size := call.Function.Named("size"); size >= 0 {
		added.size = call.Args[size]
	}
	if call.Function.Enqueues {
		added.mappedAt = r.here()
		added.mappedAt.Mappings++
	}
	r.regions = slices.Insert(r.regions, r.regionIndex(call.Result)+1, added)
}

// dropRegion takes an unmap, or the end of an allocation.
func (r *Recording) dropRegion(start uint64) {
	i := r.regionIndex(start)
	if i < 0 || r.regions[i].start != start {
		return
	}
	dropped := &r.regions[i]
	if dropped.mappedAt != nil {
		dropped.mappedAt.Mappings--
	} else if !dropped.shadowed {
		r.retire(&handle{Expr: dropped.address})
	}
	if dropped.mappedAt = nil; !dropped.shadowed {
		r.removeRegion(i)
	} else if oldest, full := r.unmapped.push(*dropped, mostUnmapped); full {
		for i = r.regionIndex(oldest.start); i >= 0 && r.regions[i].start == oldest.start; i-- {
			if r.regions[i].address.Equal(oldest.address) {
				r.removeRegion(i)
			}
		}
	}
}

// freeShadows takes the end of the shadows that start in some memory.
func (r *Recording) freeShadows(start, size uint64) {
	for i := r.regionIndex(start + size - 1); i >= 0 && r.regions[i].start-start < size; i-- {
		if r.regions[i].shadowed {
			r.removeRegion(i)
		}
	}
}

func (r *Recording) removeRegion(i int) {
	r.path.ForgetMapping(r.regions[i].address)
	r.regions = slices.Delete(r.regions, i, i+1)
}
