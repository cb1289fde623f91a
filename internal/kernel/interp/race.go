package interp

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

func (m *machine) record(site, lane int32) record {
	return record{site: site, item: int32(len(m.items)-len(m.lanes)) + lane, barriers: m.groupOf(lane).barriers}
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
	now := m.record(a.site, lane)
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
	now := m.record(a.site, lane)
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

// A meeting is two sites that touched one cell.
type meeting struct {
	old, now  int32
	sameGroup bool
}

// conflict judges two accesses to one cell that nothing orders.
func (m *machine) conflict(o *object, old, now record, offset int64) {
	sameGroup := m.items[old.item].group == m.items[now.item].group
	key := meeting{old: old.site, now: now.site, sameGroup: sameGroup}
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
	c := clash{a: first, b: second, object: o, sameGroup: sameGroup, sampled: m.kernel.Cooperates && !m.whole, setup: m.setup}
	switch c.verdict() {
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
