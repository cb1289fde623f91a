package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
)

// A Thread is one of the program's. That of the entry point was started nowhere.
type Thread struct {
	Started source.Span
	// InTeam is true for a thread of an OpenMP region.
	InTeam bool
	// Loops counts those that were open where it was started.
	Loops int
}

// A Gate is a test of an unknown value that a thread makes once, and that decides whether it runs some code.
type Gate struct {
	Span      source.Span
	Condition sym.Expr
	Returns   bool // its other side returns, as after an error
}

// A Lock is a mutex that a thread holds.
type Lock struct {
	Address sym.Expr // 0 for code that may order the threads in a way that is not known
	Taken   uint64   // tells the calls that take it apart; 0 if it is not known which did
	Shared  bool     // it is held as a reader
}

// MayExclude reports whether two locks can be one mutex, which two threads cannot hold like this at once.
func (l Lock) MayExclude(other Lock) bool {
	if l.Shared && other.Shared {
		return false
	}
	if distance, known := sym.Sub(l.Address, other.Address).Const(); known {
		return distance == 0
	}
	a, _ := l.Address.Base()
	b, _ := other.Address.Base()
	return a == nil || b == nil || a == b || a.Kind != sym.Address || b.Kind != sym.Address
}

// Threading is what one path knows of threads. It does not change.
type Threading struct {
	Thread *Thread
	Locks  []Lock
	// Running are the threads that were started earlier, and certainly not waited for. All that they do has been shown.
	Running []*Thread
	// Received is true once the thread has waited for a message, which may have ordered it after its sender.
	Received bool
	// Barriers counts those that the thread has passed.
	Barriers int
}

// Unsure reports whether the thread may be ordered with others by code that was not understood.
func (t *Threading) Unsure() bool {
	return slices.ContainsFunc(t.Locks, func(l Lock) bool { return l.Address.Is(0) })
}

// Join returns what holds where two paths meet. In doubt a lock is held, and a thread is over.
func (t *Threading) Join(other *Threading) *Threading {
	if t == other {
		return t
	}
	joined := &Threading{Thread: t.Thread, Locks: slices.Clone(t.Locks), Received: t.Received || other.Received, Barriers: t.Barriers}
	if t.Barriers != other.Barriers && !t.Unsure() {
		joined.Locks = append(joined.Locks, Lock{})
	}
	joined.Running = without(t.Running, func(thread *Thread) bool { return !slices.Contains(other.Running, thread) })
	for _, lock := range other.Locks {
		if i := slices.IndexFunc(t.Locks, func(l Lock) bool { return l.Address.Equal(lock.Address) }); i < 0 {
			joined.Locks = append(joined.Locks, lock)
		} else if t.Locks[i].Taken != lock.Taken {
			joined.Locks[i].Taken, joined.Locks[i].Shared = 0, t.Locks[i].Shared && lock.Shared
		}
	}
	return joined
}
