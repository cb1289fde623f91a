package sim

import (
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/source"
)

// A record says who touched a cell, and after how many barriers. The zero record is nobody.
type record struct{ site, item, barriers int32 }

// A pair holds the latest record and one of another work-item, so that any work-item differs from one of them.
type pair struct{ latest, other record }

func (m *machine) push(p *pair, r record) {
	if p.latest.site != 0 && p.latest.item != r.item {
		// One of another group is worth more, since no barrier ever orders it.
		group := m.items[r.item].group
		if p.other.site == 0 || m.items[p.other.item].group == group || m.items[p.latest.item].group != group {
			p.other = p.latest
		}
	}
	p.latest = r
}

func (m *machine) record(a *access, lane int32) record {
	return record{a.site, int32(len(m.items)-len(m.lanes)) + lane, m.groups[m.lanes[lane].group].barriers}
}

// unordered reports whether two work-items touched memory with no barrier between them that fences it.
func (m *machine) unordered(o *object, old, now record) bool {
	if old.site == 0 || old.item == now.item {
		return false
	}
	group := m.items[now.item].group
	return m.items[old.item].group != group || old.barriers >= m.groups[group].fenced[fenceOf(o.Space)]
}

func (m *machine) check(a *access, old, now record, offset int64) {
	if m.unordered(a.object, old, now) {
		m.conflict(a.object, old, now, offset)
	}
}

func (m *machine) checkPair(a *access, old *pair, now record, offset int64) {
	m.check(a, old.latest, now, offset)
	m.check(a, old.other, now, offset)
}

func (m *machine) recordRead(a *access, c *cell, lane int32, offset int64) {
	now := m.record(a, lane)
	if c.writers&laneBit(lane) == 0 || !m.wroteToo(c, lane) {
		m.check(a, c.write, now, offset)
	}
	if a.atomic != plain {
		return
	}
	if c.atomics != 0 {
		m.checkPair(a, &m.atomics[c.atomics-1], now, offset)
	}
	m.push(&c.reads, now)
}

// wroteToo reports whether a lane's bit among the writers of a cell can be its own.
func (m *machine) wroteToo(c *cell, lane int32) bool {
	several := c.writers != laneBit(lane)
	return several && int(c.write.item) >= len(m.items)-len(m.lanes)
}

func laneBit(lane int32) uint64 { return 1 << (lane & 63) }

func (m *machine) recordWrite(a *access, c *cell, lane int32, offset, bits int64) {
	now := m.record(a, lane)
	if a.atomic != plain {
		m.recordAtomic(a, c, now, offset)
		return
	}
	same := c.set && c.bits == bits
	if same && !a.updates && m.unordered(a.object, c.write, now) {
		c.writers |= laneBit(lane)
	} else {
		m.check(a, c.write, now, offset)
		c.writers = laneBit(lane)
	}
	// Readers cannot tell if the value stays, unless other data would have changed it.
	if !same || (m.sites[a.site].stored|m.sites[c.write.site].stored).Has(doubts) && c.writers == laneBit(lane) {
		m.checkPair(a, &c.reads, now, offset)
	}
	if c.atomics != 0 {
		m.checkPair(a, &m.atomics[c.atomics-1], now, offset)
	}
	c.write = now
}

func (m *machine) recordAtomic(a *access, c *cell, now record, offset int64) {
	m.check(a, c.write, now, offset)
	m.checkPair(a, &c.reads, now, offset)
	if c.atomics == 0 {
		m.atomics = append(m.atomics, pair{})
		c.atomics = int32(len(m.atomics))
	}
	m.push(&m.atomics[c.atomics-1], now)
}

// conflict judges two accesses to one cell that nothing orders.
func (m *machine) conflict(o *object, old, now record, offset int64) {
	sameGroup := m.items[old.item].group == m.items[now.item].group
	key := [2]int32{old.site, now.site}
	if sameGroup {
		key[0] = -key[0]
	}
	if m.judged[key] || m.synchronised {
		return
	}
	m.judged[key] = true
	first, second := &m.sites[old.site], &m.sites[now.site]
	f := &Fault{
		Kind: Race, At: m.recorded(now), Other: m.recorded(old), Memory: o.Memory, Offset: offset,
		Taint: first.address | first.control | second.address | second.control | (first.stored|second.stored)&(Data|Guesses),
	}
	if sameGroup && old.barriers < now.barriers {
		if !first.write {
			return // the value was fetched before the barrier, whatever that fences
		}
		f.Kind, f.Related = WrongFence, m.groups[m.items[now.item].group].latest
	}
	switch (&clash{first, second, o, sameGroup, m.setup}).verdict() {
	case harmless:
		return
	case likely:
		f.Likely = true
	}
	m.report(f)
}

func (m *machine) recorded(r record) Event {
	s := &m.sites[r.site]
	return Event{Item: m.items[r.item].Item, Node: s.node, Write: s.write, Atomic: s.atomic != plain, Caller: s.caller}
}

type verdict uint8

const (
	harmless verdict = iota // or not shown to happen in the user's launch
	likely
	certain
)

// A clash is two accesses that met in this run. Whether they meet in the user's depends on what chose them.
type clash struct {
	a, b      *site
	object    *object
	sameGroup bool
	setup     *Setup
}

func (c *clash) verdict() verdict {
	a, b := c.a, c.b
	if (a.address | b.address | a.control | b.control).Has(unknown|ticket) || c.isIdiom(a, b) || c.isIdiom(b, a) {
		return harmless
	}
	if a.write && b.write && (a.stored | b.stored).Has(unknown) && !c.sameGroup && (a.address | b.address).Has(GroupID) {
		return harmless // groups that overlap may well compute the same values
	}
	v := min(c.byAddress(), c.byControl())
	if (a.control | b.control).Has(unsure) {
		v = min(v, likely)
	}
	return v
}

// isIdiom recognises the plain reads that go with atomic writes and flags by design.
func (c *clash) isIdiom(read, write *site) bool {
	switch {
	case read.write:
		return false
	case write.atomic == swapping:
		return true // a loop around compare-and-swap copes with a stale value
	case write.atomic == monotonic:
		return source.Compare(read.node.Span(), write.node.Span()) <= 0 // a look before an atomic_min, to save it
	}
	raisesFlag := write.atomic == plain && write.control.Has(Data) && !write.stored.Has(doubts|anyID)
	return raisesFlag && c.object.Space == tree.Global
}

// readsAndWrites reports whether the accesses are a read and a write that are spelled alike.
func (c *clash) readsAndWrites() bool {
	return c.a.write != c.b.write && tree.Format(c.a.node) == tree.Format(c.b.node)
}

// isUpdate reports whether the accesses are the read and the write of one statement.
func (c *clash) isUpdate() bool {
	read, write := c.a, c.b
	if read.write {
		read, write = write, read
	}
	if read.write || read.node == write.node {
		return !read.write && write.updates
	}
	operand := false
	tree.Inspect(write.from, func(n tree.Node) bool {
		operand = operand || n == read.node
		_, isIndex := n.(*tree.Index)
		return !isIndex
	})
	return operand && c.readsAndWrites()
}

// counts reports whether the accesses are those of an update that adds a constant.
func (c *clash) counts() bool {
	write := c.a
	if !write.write {
		write = c.b
	}
	sum, ok := unconverted(write.from).(*tree.Binary)
	if !ok || write.updates || sum.Op != tree.Add {
		return write.counts
	}
	_, constant := unconverted(sum.Y).(*tree.IntLit)
	return constant
}

// chosenByData reports whether data can tell the two work-items apart in something with this taint.
func (c *clash) chosenByData(t Taint) bool {
	return t.Has(ownData) || !c.sameGroup && t.Has(Data) && t.Has(GroupID)
}

func (c *clash) byAddress() verdict {
	a, b := c.a, c.b
	local := c.object.Space == tree.Local
	switch {
	case !a.address.Has(Data) && !b.address.Has(Data):
		return certain
	case !a.address.Has(Data) || !b.address.Has(Data):
		// An index from data may name any element of a table that is being filled or read out.
		if local || a.atomic != plain || b.atomic != plain {
			return likely
		}
	case a.node == b.node && !c.chosenByData(a.address|b.address):
		return likely
	case c.readsAndWrites() && c.crowded():
		return certain
	case c.isUpdate() && c.counts():
		return likely // counting is pointless unless indices repeat
	}
	return harmless
}

// crowded reports whether there are far more work-items than elements, so that no data can keep them apart.
func (c *clash) crowded() bool {
	items := c.setup.Items()
	if c.object.Space == tree.Local {
		items = c.setup.GroupItems()
	} else if c.setup.SizeGuesses != 0 || c.setup.Args[c.object.Param].Guesses != 0 {
		return false
	}
	fewRun := c.a.control.Has(ItemID) && !c.a.control.Has(GroupID)
	return !fewRun && c.object.Size > 0 && items >= 2*(c.object.Size/max(c.object.Elem.Size, 1))
}

// isCounter reports whether one access reads a fixed place that the other changes, as is done with a count or a cursor.
func (c *clash) isCounter() bool {
	fixed := !(c.a.address | c.b.address).Has(anyID | Data)
	return fixed && (c.readsAndWrites() || c.a.write != c.b.write && (c.a.atomic == adding || c.b.atomic == adding))
}

func (c *clash) byControl() verdict {
	a, b := c.chosenByData(c.a.control), c.chosenByData(c.b.control)
	switch {
	case !a && !b:
		return certain
	case c.object.Space == tree.Local && c.a.write != c.b.write && (c.a.address | c.b.address).Has(ItemID):
		// Each work-item has its own element, and looks at its neighbours'.
	case a && b && !c.isUpdate() && !c.isCounter():
		return harmless // the data may let just one work-item through
	}
	return likely
}
