package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

// maxVariants bounds how often one file is analysed.
const maxVariants = 8

// A variant is one setting of the project's #if switches. The first is the one that the
// user's flags give. Each later one also switches on branches that hold OpenCL code.
type variant struct {
	parent  *variant
	defines []string
	choices map[pp.BranchID]pp.BranchID // the branch to take in a conditional, where defining a name cannot do it
	opened  []branch                    // what it is meant to add to its parent

	mu    sync.Mutex
	units map[string]func() *unit
}

func (v *variant) forced() map[pp.BranchID]bool {
	forced := map[pp.BranchID]bool{}
	for _, id := range v.choices {
		forced[id] = true
	}
	return forced
}

// key tells variants apart in the cache.
func (v *variant) key() string {
	if v.parent == nil {
		return ""
	}
	return fmt.Sprint(v.defines, v.choices)
}

// unit returns the file as lowered in the variant. It is safe for concurrent use.
func (p *project) unit(path string, v *variant) *unit {
	v.mu.Lock()
	get := v.units[path]
	if get == nil {
		get = sync.OnceValue(func() *unit {
			if earlier := v.parent.lowered(path); earlier != nil && !v.affects(earlier) {
				return earlier
			}
			if p.inPart(path) {
				return p.lower(path, v)
			}
			return p.Cache.unit(path, v.key()+p.pointersKey, p.files, func() *unit { return p.lower(path, v) })
		})
		v.units[path] = get
	}
	v.mu.Unlock()
	return get()
}

// lowered returns a unit of a variant whose analysis is over, if it needed that unit.
func (v *variant) lowered(path string) *unit {
	if v == nil || v.units[path] == nil {
		return nil
	}
	return v.units[path]()
}

// affects reports whether the variant would change a unit of its parent.
func (v *variant) affects(u *unit) bool {
	return slices.ContainsFunc(v.defines[len(v.parent.defines):], func(define string) bool {
		name, _, _ := strings.Cut(define, "=")
		return u.tested[name]
	}) || slices.ContainsFunc(u.inactive, func(b branch) bool { return v.choices[b.conditional] == b.id })
}

// analyse checks the files in as many variants as it takes to see their OpenCL code.
func (p *project) analyse(paths []string, seen *seen) {
	all, attempts := paths, map[pp.BranchID]int{}
	v := p.firstVariant(paths, attempts)
	for round := 0; round < maxVariants && len(paths) > 0; round++ {
		units := p.lowerAll(paths, v, seen)
		if p.ctx.Err() != nil {
			return
		}
		findings := p.interpretUnits(v, units)
		if round == 0 {
			p.noteSwitches(units)
			for i, u := range units {
				p.refuse(paths[i], u.err, p.byPath[paths[i]].named)
			}
		} else {
			findings = p.own(v, findings)
		}
		p.findings = append(p.findings, findings...)
		v, paths = p.nextVariant(v, paths, units, seen, attempts)
		paths = p.withWrappers(paths, all)
	}
}

// firstVariant returns the user's own setting or, if that switches off all OpenCL calls and
// so is not worth analysing, the one that follows it.
func (p *project) firstVariant(paths []string, attempts map[pp.BranchID]int) *variant {
	v := &variant{units: map[string]func() *unit{}, choices: map[pp.BranchID]pp.BranchID{}}
	direct := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !p.byPath[path].hasCalls() })
	seen := newSeen()
	units := p.lowerAll(direct, v, seen)
	if len(direct) == 0 || p.ctx.Err() != nil {
		return v
	}
	for path := range seen.readers {
		if f := p.byPath[path]; f != nil && f.hasActiveCalls(seen) {
			return v
		}
	}
	next, _ := p.nextVariant(v, direct, units, seen, attempts)
	return next
}

func (f *hostFile) hasActiveCalls(seen *seen) bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool {
		return slices.ContainsFunc(fn.Sites, func(site prescan.Site) bool { return seen.active(site.Span) })
	})
}

func (p *project) lowerAll(paths []string, v *variant, seen *seen) []*unit {
	units := make([]*unit, len(paths))
	p.parallel("parsing", len(paths), func(i int) { units[i] = p.unit(paths[i], v) })
	if p.ctx.Err() == nil {
		for _, u := range units {
			seen.add(u)
		}
	}
	return units
}

// nextVariant switches on the branches with OpenCL code that no variant has seen, and returns the files that hold them.
func (p *project) nextVariant(v *variant, paths []string, units []*unit, seen *seen, attempts map[pp.BranchID]int) (*variant, []string) {
	next := &variant{parent: v, defines: slices.Clone(v.defines), choices: maps.Clone(v.choices), units: map[string]func() *unit{}}
	opening := map[pp.BranchID]bool{} // by conditional: only one of its branches can be taken at a time
	var affected []string
	for i, u := range units {
		wanted := false
		for _, b := range u.inactive {
			if b.never || !slices.ContainsFunc(b.uses, p.isOpenCL) || seen.active(b.span) || p.isStandIn(b, v) {
				continue
			}
			// The first attempt defines names, and the second takes the branch by force.
			if !opening[b.conditional] && attempts[b.id] < 2 {
				next.open(b, attempts)
				opening[b.conditional] = true
			}
			wanted = wanted || opening[b.conditional]
		}
		if wanted {
			affected = append(affected, paths[i])
		}
	}
	p.forceAlike(next, units)
	return next, affected
}

// forceAlike takes every "#if" that reads the same as one that is forced, so that the code agrees with itself.
func (p *project) forceAlike(v *variant, units []*unit) {
	forced := map[string]bool{}
	for _, b := range v.opened {
		if v.choices[b.conditional] == b.conditional {
			forced[p.directive(b.id)] = true
		}
	}
	if len(forced) == 0 {
		return
	}
	for _, u := range units {
		for _, b := range u.inactive {
			if _, chosen := v.choices[b.conditional]; !chosen && b.id == b.conditional && forced[p.directive(b.id)] {
				v.choices[b.conditional] = b.id
			}
		}
	}
}

// isStandIn reports whether a branch is the "#else" of a switch that the variant has turned on, and
// makes no OpenCL call itself. It holds stubs, which would replace the real functions everywhere.
func (p *project) isStandIn(b branch, v *variant) bool {
	turnedOn := func(name string) bool { return slices.Contains(v.defines, name) }
	return len(b.enable) == 0 && !slices.ContainsFunc(b.uses, p.isCall) && slices.ContainsFunc(p.switchesOf(b), turnedOn)
}

func (p *project) isCall(name string) bool {
	return name == "cl" || prescan.IsCall(name) || p.Config.Wrappers[name] != "" || p.pointers.Holds(name)
}

func (p *project) isOpenCL(name string) bool { return p.isCall(name) || p.leadsToOpenCL[name] }

func (v *variant) open(b branch, attempts map[pp.BranchID]int) {
	v.opened = append(v.opened, b)
	_, chosen := v.choices[b.conditional]
	if attempts[b.id]++; attempts[b.id] > 1 || len(b.enable) == 0 || chosen {
		v.choices[b.conditional], attempts[b.id] = b.id, 2
		return
	}
	for _, define := range b.enable {
		if !slices.Contains(v.defines, define) {
			v.defines = append(v.defines, define)
		}
	}
}
