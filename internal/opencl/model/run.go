package model

import (
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A Run is the one path that a real program takes. It never forks, so it can
// drop what is over, and it must, since it can be of any length.
type Run struct{ *path }

// runState is what only the path of a Run has.
type runState struct {
	questions map[*Object][]question // those that have an answer
	studies   map[studyKey]*study
	hidden    Hidden
	// setUpTo is the last call that gave a status to a user event which is not known, and so may be any.
	setUpTo int
}

// NewRun returns the state at the start of a real program. It must be the session's only path.
func (s *Session) NewRun() Run {
	p := s.NewPath().(*path)
	p.run = &runState{questions: map[*Object][]question{}, studies: map[studyKey]*study{}}
	s.ofRun = true
	return Run{p}
}

// InRun reports whether the path is that of a real program, so that there are no others to compare it with.
func (c *Context) InRun() bool { return c.path.session.ofRun }

// Object returns the object whose handle is e, or nil.
func (r Run) Object(e sym.Expr) *Object { return r.known(e) }

// State returns what is known of an object.
func (r Run) State(o *Object) *State { return r.state(o) }

// Involves reports whether it can matter to a rule that a block is the same as one that OpenCL was given.
func (r Run) Involves(block *value.Block) bool { return r.involves(block) }

// Returned tells that a call is over. It takes back one that was refused.
func (r Run) Returned(h Host, op *Op, refused bool) {
	if refused {
		r.takeBack(h, op)
	}
	delete(r.outcomes, op.Status)
	delete(r.outcomes, op.Result)
}

func (r Run) takeBack(h Host, op *Op) {
	if op.Status != nil {
		r.Failed(h, op.Status)
	} else if op.Result != nil {
		r.Failed(h, op.Result)
	}
	for _, o := range op.made {
		r.forget(o)
	}
	if event := op.Object("event"); event != nil && event.Command != nil && event.Command.setBy == op {
		event.Command.setBy = nil
	}
}

// Forget tells that the program can no longer name the object behind a handle.
func (r Run) Forget(handle sym.Expr) {
	if o := r.known(handle); o != nil && o.Listed == nil {
		r.forget(o)
	}
}

// forget takes an object out of the tables. It keeps its state, for as long as a command or another object points to it.
func (r Run) forget(o *Object) {
	o.initial, o.forgotten = *r.state(o), true
	r.objects.Set(o.Symbol.ID, nil)
	delete(r.handles, o.Symbol)
	r.forgetAnswers(o)
	r.forgetHandover(o)
	r.forgetHosting(o, o.HostBlock)
	if o.Kind == SVM {
		r.forgetHosting(o, o.Symbol)
	}
	// Through their wait lists, events would keep all earlier ones alive.
	if o.Command != nil && !o.Command.IsUserEvent() {
		o.Command, o.Made = nil, nil
	}
}

func (r Run) forgetAnswers(o *Object) {
	questions := r.run.questions[o]
	delete(r.run.questions, o)
	for _, q := range questions {
		if given := r.handles[r.answers[q]]; given != nil && (given.Listed != nil || r.state(given).Refs <= 0) {
			r.forget(given)
		}
		delete(r.answers, q)
	}
}

func (r Run) forgetHosting(o *Object, block *sym.Symbol) {
	if block == nil {
		return
	}
	if others := without(r.over(block), func(other *Object) bool { return other == o }); len(others) > 0 {
		r.hosted.Set(block.ID, &others)
	} else {
		r.hosted.Set(block.ID, nil)
	}
	if ended := r.unmapped.Get(block.ID); ended != nil && ended.Object == o {
		r.unmapped.Set(block.ID, nil)
	}
}

// ForgetMapping tells that no access to the address of an ended mapping will be seen any more.
func (r Run) ForgetMapping(address sym.Expr) {
	if block := address.Symbol(); block != nil {
		if ended := r.unmapped.Get(block.ID); ended != nil && !ended.InPlace {
			r.unmapped.Set(block.ID, nil)
		}
	}
}
