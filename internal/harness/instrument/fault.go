package instrument

import (
	"encoding/binary"
	"slices"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// Kind is what went wrong.
type Kind int

// The kinds of fault. All but the last belong to an access.
const (
	Outside   Kind = iota // of its object
	Forbidden             // by the buffer's flags
	Race
	Unfenced // a race across a barrier that does not fence this memory
	Unset    // a read before any write
	Uncopied // the target of an asynchronous copy that was not waited for
	Divergent
)

const accessKinds = int(Divergent)

// A Fault is what a work-item was seen to do wrong.
type Fault struct {
	Kind Kind
	Actor
	// Other is the other side of a race, or an item that passed the barrier less often.
	Other Actor
	// Object is the parameter or variable, or nil if the address lies in none.
	Object       *tree.Var
	Size, Offset int64 // of the object and within it, in bytes
}

// An Actor is a work-item at an access point.
type Actor struct {
	AccessPoint
	Item   []int64 // its global id
	Passes int64   // of a barrier
}

// An Outcome is what one run showed.
type Outcome struct {
	Faults []Fault
	// Stopped is true if a loop reached the step limit, so that the rest was not checked.
	Stopped bool
	// RacesUnknown is true if the kernel orders accesses in a way that the checks cannot follow.
	RacesUnknown bool
	// Atomics is true if it has any. A plain read that races with one is common, and is not recorded.
	Atomics bool
}

type results struct {
	*Run
	output []byte
}

func (r results) word(index int64) uint64 {
	return binary.LittleEndian.Uint64(r.output[wordBytes*index:])
}

// Read decodes the output of the run.
func (r *Run) Read(output []byte) Outcome {
	results, p := results{Run: r, output: output}, r.program
	outcome := Outcome{Stopped: results.word(stoppedAt) != 0, RacesUnknown: p.facts.handshakes, Atomics: p.facts.atomics}
	if !p.options.Counting {
		outcome.Faults = results.accessFaults()
	}
	// A skipped read or a loop cut short gives the kernel values that it would never have had.
	if !outcome.Stopped && !slices.ContainsFunc(outcome.Faults, func(f Fault) bool { return f.Kind == Outside }) {
		outcome.Faults = append(outcome.Faults, results.divergence()...)
	}
	return outcome
}

func (r results) accessFaults() (faults []Fault) {
	for kind := range Kind(accessKinds) {
		if r.program.facts.handshakes && (kind == Race || kind == Unfenced) {
			continue
		}
		for site := range r.program.sites {
			if r.word(r.program.faultAt(site, kind)) != 0 {
				faults = append(faults, r.accessFault(site, kind))
			}
		}
	}
	return faults
}

// accessFault decodes what cllint_report wrote: three words, each with the work-item above a payload.
func (r results) accessFault(site int, kind Kind) Fault {
	const payload = 1<<payloadBits - 1
	const offsetBias = 1 << (payloadBits - 1)
	p := r.program
	slot := p.faultAt(site, kind)
	first, id, other := r.word(slot), int(r.word(slot+1)&payload), r.word(slot+2)&payload
	fault := Fault{
		Kind:   kind,
		Actor:  Actor{AccessPoint: p.sites[site], Item: r.item(nobody - first>>payloadBits)},
		Offset: int64(first&payload) - offsetBias,
	}
	if id < p.shared {
		fault.Object, fault.Size = p.objects[id], r.rows[id].Size
	} else if id < len(p.objects) {
		fault.Object, fault.Size = p.objects[id], p.objects[id].Type.Size
	}
	if other != 0 {
		fault.Other = Actor{AccessPoint: p.sites[other%maxSites%uint64(len(p.sites))], Item: r.item(other / maxSites)}
	}
	return fault
}

func (r results) divergence() (faults []Fault) {
	p := r.program
	for i, b := range p.barriers {
		if p.options.Counting && p.facts.tainted[b.call] {
			continue // whether it is reached depends on barriers that did not wait
		}
		for group := range countedGroups {
			// Each word has the passes in its upper half, and the work-item in its lower one.
			at := p.countAt(group, i)
			most, least := r.word(at), ^r.word(at+1)
			if most == 0 || most>>32 == least>>32 {
				continue
			}
			site := AccessPoint{Expr: b.call, Function: b.function}
			faults = append(faults, Fault{
				Kind:  Divergent,
				Actor: Actor{AccessPoint: site, Item: r.item(uint64(^uint32(most))), Passes: int64(most >> 32)},
				Other: Actor{AccessPoint: site, Item: r.item(uint64(uint32(least))), Passes: int64(least >> 32)},
			})
			break
		}
	}
	return faults
}

// item returns the global id of a work-item, which the checks number from 1, group by group.
func (r results) item(number uint64) []int64 {
	w := r.witness
	id, rest := make([]int64, len(w.Global)), int64(number)-1
	local := func(d int) int64 { return max(1, int64(r.word(localSizeAt+int64(d)))) }
	for d := range id {
		id[d], rest = rest%local(d), rest/local(d)
	}
	for d := range id {
		groups := max(1, w.Global[d]/local(d))
		id[d], rest = id[d]+rest%groups*local(d), rest/groups
		if w.Offset != nil {
			id[d] += w.Offset[d]
		}
	}
	return id
}
