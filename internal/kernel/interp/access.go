package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// A site is one execution of a load or store, by all the lanes that were active.
type site struct {
	node   tree.Expr
	caller *Caller
	write  bool
	manner
	// These are the taints of where it goes, of the decisions that led to it, and of what it stores.
	address, control, stored Taint
}

// An access is a load or store that is under way.
type access struct {
	place
	object *object
	leaves []leaf
	lanes  []int32 // those that stay in bounds
	site   int32
	// origin is that of the values which it finds unset: 0 if that proves nothing, and unset until it is needed.
	origin int32
}

// begin checks the bounds of an access. It returns false if the object is not known.
func (m *machine) begin(p *place, write bool) (access, bool) {
	m.use(p.address, p.node)
	o := m.objectOf(p.address)
	if o == nil {
		if write {
			m.loseTargets(p)
		}
		return access{}, false
	}
	a := access{place: *p, object: o, leaves: m.leavesOf(p), origin: unset}
	if o.shared() || p.address.taint != 0 {
		m.out.reached[p.node] = true
	}
	a.lanes = m.inBounds(&a, write)
	if o.shared() {
		a.site = int32(len(m.sites))
		m.sites = append(m.sites, site{
			node: p.node, caller: m.caller, write: write, manner: p.manner, address: p.address.taint, control: m.control(),
		})
		if o.Space == tree.Local {
			m.groupsDiffer = m.groupsDiffer || p.address.taint.Has(GroupID) && !p.address.taint.Has(Data)
			m.out.Steered = m.out.Steered || (p.address.taint | m.control()).Has(Guesses)
		}
		m.checkCopies(&a, write)
		m.observe(&a, write)
	}
	if !m.aligned(&a) && (write || !o.readOnly) {
		o.lose()
	}
	return a, true
}

// loseTargets gives up on all that a store to an unknown place may have changed.
func (m *machine) loseTargets(p *place) {
	var roots []*tree.Var
	if call, ok := p.node.(*tree.BuiltinCall); ok {
		roots = m.kernel.pointers.reachable(nil, call.Args)
	} else {
		roots = m.kernel.pointers.objects(nil, p.node)
	}
	for _, root := range roots {
		if o := m.roots[root]; o != nil {
			o.lose()
		}
	}
}

// aligned reports whether an access covers whole granules.
func (m *machine) aligned(a *access) bool {
	if a.object.readOnly || a.object.lost {
		return true
	}
	var all int64
	for _, l := range a.leaves {
		all |= l.offset | l.t.Size
	}
	for _, lane := range a.lanes {
		all |= a.address.at(lane)
	}
	return len(a.leaves) > 0 && all&(1<<a.object.shift-1) == 0
}

// span returns the bytes that an access touches, counted from its address.
func (a *access) span() (first, end int64) {
	if len(a.leaves) == 0 {
		return 0, max(a.t.Size, 1)
	}
	if _, packed := a.node.(*tree.BuiltinCall); a.t.Kind == tree.Vector && a.parts == nil && !packed {
		return 0, a.t.Size // a vector of three moves as one of four
	}
	first = a.leaves[0].offset
	for _, l := range a.leaves {
		first, end = min(first, l.offset), max(end, l.offset+l.t.Size)
	}
	return first, end
}

func (m *machine) loadMemory(p *place) value {
	a, ok := m.begin(p, false)
	if !ok || len(a.leaves) == 0 {
		return m.unknown(p.t, p.address.taint|anyData)
	}
	v := m.columns.take(len(a.leaves))
	for i, l := range a.leaves {
		switch {
		case a.object.readOnly || a.object.shared() && m.follows(a.object):
			v[i] = m.loadShared(&a, l)
		case m.follows(a.object):
			v[i] = m.loadPrivate(&a, l)
		default:
			v[i] = m.loadUnfollowed(&a, l)
		}
		if len(a.lanes) < len(m.active) && !v[i].taint.Has(Data) {
			v[i].taint |= unknown
		}
	}
	return v
}

// loadedTaint returns the taint of a scalar that was stored with one taint and is found at an address with another.
func loadedTaint(stored, address Taint) Taint {
	taint := stored&^(anyDim|stray|extent) | address.outcome()
	switch {
	case !address.Has(ItemID | ownData):
		taint &^= ItemID | ownData
	case taint.Has(Data):
		taint |= ownData
	}
	return taint
}

// loadUnfollowed makes up values that are equal where the real ones would be.
func (m *machine) loadUnfollowed(a *access, l leaf) column {
	out := m.varying(loadedTaint(unknown|Data|anyID, a.address.taint))
	if !a.object.shared() {
		out.taint |= ItemID
	}
	for _, lane := range m.active {
		n := a.address.at(lane) + l.offset
		if a.object.Space == tree.Local {
			n = scramble(n, int64(m.lanes[lane].group))
		}
		out.bits[lane] = arbitrary(l.t, n)
	}
	return m.compact(out)
}

// arbitrary returns a smallish number of a type that depends on a seed.
func arbitrary(t *tree.Type, seed int64) int64 {
	n := scramble(seed, 1)
	if t.Kind == tree.Float {
		return fromFloat(t, float64(n%1024)/512)
	}
	return t.Wrap(n % 16)
}

// blank returns a column in which the lanes that are out of bounds read zero.
func (m *machine) blank(a *access, taint Taint) column {
	out := m.varying(taint)
	if len(a.lanes) < len(m.active) {
		clear(out.bits)
	}
	return out
}

func (m *machine) loadShared(a *access, l leaf) column {
	o := a.object
	out := m.blank(a, loadedTaint(o.taint, a.address.taint))
	m.steps += loadCost * len(a.lanes)
	for _, lane := range a.lanes {
		offset := offsetOf(a.address.at(lane)) + l.offset
		if o.readOnly {
			out.bits[lane] = decode(l.t, m.content.read(o.Param, o.Elem, offset, l.t.Size))
			continue
		}
		bits, undef := m.readCells(a, lane, offset, l.t.Size)
		out.bits[lane] = decode(l.t, bits)
		if undef != 0 {
			m.markUndefined(a, &out, lane, undef, offset, !o.written)
		}
	}
	if m.content.wild && l.t.Size == 1 && o.Space != tree.Local && !a.address.taint.Has(doubts) {
		out.taint = out.taint&^anyData | pinned | byteRange
	}
	return m.compact(out)
}

func (m *machine) readCells(a *access, lane int32, offset, size int64) (bits int64, undef int32) {
	o := a.object
	for done := int64(0); done < size; done += 1 << o.shift {
		c := m.cell(o, (offset+done)>>o.shift)
		m.recordRead(a, c, lane, offset)
		switch {
		case c.set:
			bits, undef = bits|c.bits<<(8*done), max(undef, c.undef)
		case o.Space == tree.Local:
			undef = unset
		default:
			bits |= m.content.read(o.Param, o.Elem, offset+done, 1<<o.shift) << (8 * done)
			m.noteFirstRead(a, lane)
		}
	}
	return bits, undef
}

func (m *machine) loadPrivate(a *access, l leaf) column {
	o := a.object
	address := a.address.taint.outcome()
	if address.Has(Data) {
		address |= o.taint
	}
	if a.address.uniform() && len(a.lanes) > 0 && l.t.Size == 1<<o.shift {
		if slot := o.slots[(offsetOf(a.address.bits[0])+l.offset)>>o.shift]; slot.undef == nil {
			slot.taint |= address
			return m.map1(slot, func(x int64) int64 { return decode(l.t, x) })
		}
	}
	out := m.blank(a, address)
	for _, lane := range a.lanes {
		var bits int64
		offset := offsetOf(a.address.at(lane)) + l.offset
		for done := int64(0); done < l.t.Size; done += 1 << o.shift {
			slot := &o.slots[(offset+done)>>o.shift]
			bits, out.taint = bits|slot.at(lane)<<(8*done), out.taint|slot.taint
			if undef := slot.undefAt(lane); undef != 0 {
				unsetInAllLanes := len(slot.undef) == 1 && !address.Has(doubts|anyID)
				m.markUndefined(a, &out, lane, undef, offset, !o.written || unsetInAllLanes)
			}
		}
		out.bits[lane] = decode(l.t, bits)
	}
	return m.compact(out)
}

func (m *machine) storeMemory(p *place, v value) {
	a, ok := m.begin(p, true)
	if !ok {
		return
	}
	o, taint := a.object, v.taint()
	if o.Space == tree.Global {
		m.useAll(v, p.node)
	}
	if o.shared() {
		m.sites[a.site].stored = taint
	}
	mayNotHappen := o.flag && m.control().Has(ownData)
	if m.follows(o) && !o.readOnly {
		for i, l := range a.leaves {
			if o.shared() {
				m.storeShared(&a, l, v.part(i))
			} else {
				m.storePrivate(&a, l, v.part(i))
			}
		}
	}
	o.taint |= taint | p.address.taint.outcome()&doubts
	if mayNotHappen {
		m.cell(o, 0).set = false
	} else if !p.updates {
		o.written = true
		o.doubtful = o.doubtful || p.address.taint.Has(doubts)
	}
}

func (m *machine) storeShared(a *access, l leaf, v column) {
	m.steps += storeCost * len(a.lanes)
	mayKeep := a.object.Space == tree.Global && l.t.Size == 1<<a.object.shift && keepsOrReplaces(a.node, a.from)
	for _, lane := range a.lanes {
		offset, bits := offsetOf(a.address.at(lane))+l.offset, encode(l.t, v.at(lane))
		// Storing the old value again is like not storing it, which is how the same kernel reads with an if.
		if !mayKeep || !m.holdsAlready(a.object, offset, bits) {
			m.writeCells(a, lane, offset, l.t.Size, bits, v.undefAt(lane))
		}
	}
}

// holdsAlready reports whether a granule of a buffer has these bits.
func (m *machine) holdsAlready(o *object, offset, bits int64) bool {
	size := int64(1) << o.shift
	if c := m.cell(o, offset>>o.shift); c.set {
		return c.bits == lowBytes(bits, size)
	}
	return m.content.read(o.Param, o.Elem, offset, size) == lowBytes(bits, size)
}

func (m *machine) writeCells(a *access, lane int32, offset, size, bits int64, undef int32) {
	o := a.object
	for done := int64(0); done < size; done += 1 << o.shift {
		c := m.cell(o, (offset+done)>>o.shift)
		piece := lowBytes(bits>>(8*done), 1<<o.shift)
		m.recordWrite(a, c, lane, offset, piece)
		c.bits, c.set = piece, true
		if o.Space == tree.Local {
			c.undef = undef
		}
	}
}

func (m *machine) storePrivate(a *access, l leaf, v column) {
	o := a.object
	v.taint |= a.address.taint.outcome()
	for done := int64(0); done < l.t.Size && len(a.lanes) > 0; done += 1 << o.shift {
		piece := m.map1(v, func(x int64) int64 { return lowBytes(encode(l.t, x)>>(8*done), 1<<o.shift) })
		slot := func(lane int32) *column { return &o.slots[(offsetOf(a.address.at(lane))+l.offset+done)>>o.shift] }
		if a.address.uniform() {
			m.assign(slot(0), piece, a.lanes, o.owners)
			continue
		}
		for i, lane := range a.lanes {
			m.assign(slot(lane), piece, a.lanes[i:i+1], o.owners)
		}
	}
	if moved := a.address.taint & doubts; moved != 0 {
		m.steps += len(o.slots) / 4
		for i := range o.slots {
			o.slots[i].taint |= moved | v.taint // other data would have put it elsewhere
		}
	}
}
