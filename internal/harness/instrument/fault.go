package instrument

import "github.com/cllint/cllint/internal/kernel/tree"

// Kind is what went wrong.
type Kind int

// The kinds of fault. The last two only say what was not checked.
const (
	Outside Kind = iota // of its object
	Misaligned
	Forbidden // by the buffer's flags
	Race
	Unfenced // a race across a barrier that does not fence this memory
	Uncopied // the target of an asynchronous copy that was not waited for
	Unset    // a read before any write
	Divergent
	BadValue
	Unfollowed // a pointer that the kernel loaded or computed leads to no object that is listed
	Exhausted  // a work-item made more accesses than are tracked
)

// Checks is a set of kinds, each as the bit of its number.
type Checks uint

// The sets that users choose among.
const (
	BoundsCheck     Checks = 1 << Outside
	AlignmentCheck  Checks = 1 << Misaligned
	AccessCheck     Checks = 1 << Forbidden
	RaceCheck       Checks = 1<<Race | 1<<Unfenced | 1<<Uncopied
	UnsetCheck      Checks = 1 << Unset
	DivergenceCheck Checks = 1 << Divergent
	ValueChecks     Checks = 1 << BadValue

	// DeepChecks need a Deep twin.
	DeepChecks = RaceCheck | UnsetCheck | ValueChecks
	AllChecks  = BoundsCheck | AlignmentCheck | AccessCheck | DivergenceCheck | DeepChecks
)

// A Fault is what a work-item was seen to do wrong.
type Fault struct {
	Kind Kind
	Actor
	// Other is the other side of a race, or an item that passed the barrier less often.
	Other Actor
	// Object is the parameter or variable, or nil if the address lies in none.
	Object       *tree.Var
	Size, Offset int64 // of the object and within it, in bytes
	// ReadOnly is true if a Forbidden access is so because it writes.
	ReadOnly bool
	// Anywhere is true if the Offset is not known.
	Anywhere bool
	// Launch counts the launches of its caller from 1.
	Launch int64
	// Value is the check that a BadValue has failed.
	Value ValueCheck
	// Variant is that of the twin which saw it.
	Variant Variant
}

// An Actor is a work-item at an access point.
type Actor struct {
	AccessPoint
	Item   []int64 // its global id
	Passes int64   // of a barrier
}

// Fault decodes an entry that this twin made. It returns false for one that is not to be believed.
func (p *Program) Fault(e Entry) (Fault, bool) {
	s := &e.slot
	kind, site := Kind(s.Tag%(1<<siteShift)), s.Tag>>siteShift%MostTags
	f := Fault{Kind: kind, Actor: Actor{Item: s.id(s.Item)}, Size: s.Size, Offset: s.Offset, Launch: int64(s.Serial), Variant: p.options.Variant}
	switch {
	case kind == BadValue && site < uint64(len(p.values)):
		f.Value = p.values[site]
		f.Expr, f.Function = f.Value.Use, f.Value.Function
		return f, true
	case kind == BadValue || kind > Exhausted || site >= uint64(len(p.sites)):
		return Fault{}, false // a program that corrupts its memory can put anything into a log
	}
	f.AccessPoint = p.sites[site]
	if uint64(s.Object) < uint64(len(p.objects)) {
		f.Object = p.objects[s.Object]
	}
	switch kind {
	case Outside:
		p.classify(&f, s)
	case Race, Unfenced:
		f.Other = Actor{AccessPoint: p.sites[s.Other>>32%uint64(len(p.sites))], Item: s.id(uint64(uint32(s.Other)))}
		return f, !p.facts.handshakes
	case Divergent:
		f.Passes, f.Other = s.Offset, Actor{AccessPoint: f.AccessPoint, Item: s.id(s.Other), Passes: s.Size}
		if f.Passes < f.Other.Passes {
			f.Actor, f.Other = f.Other, f.Actor
		}
	case Forbidden, Unset, Uncopied:
		f.ReadOnly, f.Anywhere = kind == Forbidden && f.Writes && s.Other%deferred != reads, kind == Forbidden && s.Other&deferred != 0
		return f, f.Object != nil
	}
	return f, true
}

// classify completes a skipped access that was kept in a memo.
func (p *Program) classify(f *Fault, s *slot) {
	if s.Other&deferred == 0 || f.Object == nil {
		return
	}
	if int(s.Object) >= p.shared {
		f.Size = f.Object.Type.Size
	}
	if f.Offset >= 0 && f.Offset <= f.Size-f.AccessPoint.Size || p.options.Checks&BoundsCheck == 0 {
		f.Kind = Misaligned
	}
}
