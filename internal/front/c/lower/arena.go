package lower

// A valueArena is the memory that lists of arguments and initialisers are cut from.
type valueArena struct {
	values []value
}

// newValues returns an empty list with room for n values, which lasts to the end of the statement.
func (a *valueArena) newValues(n int) []value {
	if cap(a.values)-len(a.values) < n {
		a.values = make([]value, 0, 2*cap(a.values)+n)
	}
	start := len(a.values)
	a.values = a.values[:start+n]
	return a.values[start : start : start+n]
}

// keep returns a copy of v that lasts to the end of the statement.
func (a *valueArena) keep(v value) *value { return &append(a.newValues(1), v)[0] }

// dropValues gives up the lists made since markValues gave mark.
func (a *valueArena) dropValues(mark int) { a.values = a.values[:min(mark, len(a.values))] }

func (a *valueArena) markValues() int { return len(a.values) }
