package variants

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/buildfile"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/workspace"
)

// An Explorer chooses the variants of a check.
type Explorer struct {
	// Readers knows which units, of all variants so far, have read each file.
	Readers Readers
	// Switches are those of the first variant.
	Switches Switches

	ws         *workspace.Workspace
	index      *index.Index
	lowerer    *Lowerer
	buildFiles *buildfile.Set
	origins    map[string]origin      // by macro
	asValues   map[pp.BranchID]string // by conditional; see switchUsedAsValue
}

// NewExplorer returns an Explorer that has seen nothing yet.
func NewExplorer(lowerer *Lowerer, buildFiles *buildfile.Set) *Explorer {
	return &Explorer{
		Readers: Readers{}, ws: lowerer.ws, index: lowerer.index, lowerer: lowerer, buildFiles: buildFiles,
		origins: map[string]origin{}, asValues: map[pp.BranchID]string{},
	}
}

// An Analysis finds the faults in the units of a variant. It also returns all links from hosts to kernels that are known so far.
type Analysis func(v *Variant, units []*Unit) ([]finding.Finding, []model.Link)

// Explore analyses the files in as many variants as it takes to see their OpenCL code.
func (e *Explorer) Explore(paths []string, analyse Analysis) (all []finding.Finding) {
	entries, attempts := paths, map[pp.BranchID]int{}
	v := e.firstVariant(paths, attempts)
	first := v
	var firstUnits []*Unit
	for round := 0; round < maxVariants && len(paths) > 0; round++ {
		units := e.lowerAll(paths, v, e.Readers)
		if e.ws.Context.Err() != nil {
			break
		}
		findings, links := analyse(v, units)
		if round == 0 {
			firstUnits = units
			e.Switches.add(units)
			for i, u := range units {
				e.ws.Refuse(paths[i], u.Err, e.index.File(paths[i]).Named)
			}
		} else {
			findings = e.attribute(v, findings, links)
		}
		all = append(all, findings...)
		v, paths = e.nextVariant(v, paths, units, e.Readers, attempts)
		v.noteSwitched(units, e.Readers)
		paths = e.index.WithWrappers(paths, entries)
	}
	return append(all, e.retype(first, entries, firstUnits, all, analyse)...)
}

// maxVariants bounds how often one file is analysed.
const maxVariants = 8

// firstVariant returns the user's own setting or, if that switches off all OpenCL calls and
// so is not worth analysing, the one that follows it.
func (e *Explorer) firstVariant(paths []string, attempts map[pp.BranchID]int) *Variant {
	v := &Variant{units: map[string]func() *Unit{}, choices: map[pp.BranchID]pp.BranchID{}}
	direct := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !e.index.File(path).HasCalls() })
	readers := Readers{}
	units := e.lowerAll(direct, v, readers)
	if len(direct) == 0 || e.ws.Context.Err() != nil {
		return v
	}
	for path := range readers {
		if f := e.index.File(path); f != nil && hasActiveCalls(f, readers) {
			return v
		}
	}
	next, _ := e.nextVariant(v, direct, units, readers, attempts)
	return next
}

func hasActiveCalls(f *index.File, readers Readers) bool {
	return slices.ContainsFunc(f.Funcs, func(fn *prescan.Func) bool {
		return slices.ContainsFunc(fn.Sites, func(site prescan.Site) bool { return readers.Active(site.Span) })
	})
}

func (e *Explorer) lowerAll(paths []string, v *Variant, readers Readers) []*Unit {
	units := make([]*Unit, len(paths))
	e.ws.Parallel("parsing", len(paths), func(i int) { units[i] = e.lowerer.Unit(paths[i], v) })
	if e.ws.Context.Err() == nil {
		for _, u := range units {
			readers.add(u)
		}
	}
	return units
}

// nextVariant switches on the branches with OpenCL code that no variant has seen, and returns the files that hold them.
func (e *Explorer) nextVariant(v *Variant, paths []string, units []*Unit, readers Readers, attempts map[pp.BranchID]int) (*Variant, []string) {
	next := &Variant{parent: v, defines: slices.Clone(v.defines), choices: maps.Clone(v.choices), units: map[string]func() *Unit{}}
	opening := map[pp.BranchID]bool{} // by conditional: only one of its branches can be taken at a time
	var affected []string
	for i, u := range units {
		wanted := false
		for _, b := range u.inactive {
			if b.never || !slices.ContainsFunc(b.uses, e.index.LeadsToOpenCL) || readers.Active(b.span) || e.holdsStubs(b, v) {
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
	e.forceAlike(next, units)
	return next, affected
}

// forceAlike takes every "#if" that reads the same as one that is forced, so that the code agrees with itself.
func (e *Explorer) forceAlike(v *Variant, units []*Unit) {
	forced := map[string]bool{}
	for _, b := range v.opened {
		if v.choices[b.conditional] == b.conditional {
			forced[e.directive(b.id)] = true
		}
	}
	if len(forced) == 0 {
		return
	}
	for _, u := range units {
		for _, b := range u.inactive {
			if _, chosen := v.choices[b.conditional]; !chosen && b.id == b.conditional && forced[e.directive(b.id)] {
				v.choices[b.conditional] = b.id
			}
		}
	}
}

// holdsStubs reports whether a branch is the "#else" of a switch that the variant has turned on, and
// makes no OpenCL call itself. It holds stubs, which would replace the real functions everywhere.
func (e *Explorer) holdsStubs(b branch, v *Variant) bool {
	turnedOn := func(name string) bool { return slices.Contains(v.defines, name) }
	return len(b.enable) == 0 && !slices.ContainsFunc(b.uses, e.index.IsCall) && slices.ContainsFunc(e.switchesOf(b), turnedOn)
}
