package interp

import ()

// A Store is a scalar that a work-item puts in a buffer.
type Store struct {
	Item   Item
	Param  int
	Offset int64 // in bytes
	Bits   int64
	// Known is true if it rests on nothing that was made up or left uncomputed, so that every device must store the same.
	Known bool
}

// Stores runs every group of a launch whole, and returns its stores in order.
func (k *Kernel) Stores(s *Setup) ([]Store, *Outcome) {
	var stores []Store
	out := k.newOutcome()
	m := newMachine(k, s, OrdinaryContent(), out, observers{stores: &stores})
	defer m.release()
	last := s.lastGroup()
	for id := range (grid{upTo(last[0]), upTo(last[1]), upTo(last[2])}).positions() {
		m.budget.steps = 0
		m.run(s.group(id), true)
	}
	return stores, out
}

func upTo(last int64) []int64 {
	numbers := make([]int64, last+1)
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}

// noteStore lists what the lanes store in a buffer, if the stores are asked for.
func (ur *useRecorder) noteStore(a *access, v value) {
	if ur.stores == nil || a.object.Param < 0 {
		return
	}
	for i, l := range a.leaves {
		c := v.part(i)
		for _, lane := range a.lanes {
			*ur.stores = append(*ur.stores, Store{
				Item: ur.batch.lanes[lane].Item, Param: a.object.Param, Offset: offsetOf(a.address.at(lane)) + l.offset, Bits: encode(l.t, c.at(lane)),
				Known: !(c.taint | a.address.taint | ur.batch.control()).Has(uncertain),
			})
		}
	}
}
