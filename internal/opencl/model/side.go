package model

import "maps"

// SideRun calls a function with a path in a session of its own, which knows where p's objects were made, and
// compiles nothing. Only the rules with InSideRuns are asked, and p's session gets their findings.
func SideRun(p Path, run func(Path)) {
	session := p.(*path).session
	options := session.options
	options.Compiler, options.Rules = nil, without(options.Rules, func(r *Rule) bool { return !r.InSideRuns })
	if len(options.Rules) == 0 {
		return
	}
	side := NewSession(options)
	start := side.NewPath().(*path)
	maps.Copy(start.handles, p.(*path).handles)
	run(start)
	for _, f := range side.Findings() {
		session.record(f, []any{f.Span})
	}
}
