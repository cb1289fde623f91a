package model

import (
	"iter"

	"github.com/cllint/cllint/internal/sym"
)

type path struct {
	Path
	session *Session
}

func (p *path) rules(h Host) iter.Seq2[*Context, *Rule] {
	return func(yield func(*Context, *Rule) bool) {
		c := &Context{Host: h, path: p}
		for _, c.rule = range p.session.options.Rules {
			if !yield(c, c.rule) {
				return
			}
		}
	}
}

func (p *path) state(o *Object) *State { return &State{Object: o} }
func (p *path) known(sym.Expr) *Object { return nil }
