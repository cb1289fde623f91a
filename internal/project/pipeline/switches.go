package pipeline

import (
	"slices"
)

// A Build is some sources with a further #if switch set.
type Build struct {
	Paths   []string
	Defines []string
}

// switches are what could be defined to make a unit take other branches.
type switches struct {
	files    []string // the unit's source, and its headers
	inactive []branch
}

func (p *project) noteSwitches(units []*unit) {
	for _, u := range units {
		if u.ir != nil && len(u.inactive) > 0 {
			p.switches = append(p.switches, switches{u.files, u.inactive})
		}
	}
}

// OtherBuilds returns the builds in which one of the files may mean something else. The switches that they test themselves come first.
func (r *Result) OtherBuilds(files []string) []Build {
	var builds []Build
	for _, own := range []bool{true, false} {
		for _, unit := range r.switches {
			if !slices.ContainsFunc(files, func(path string) bool { return slices.Contains(unit.files, path) }) {
				continue
			}
			for _, b := range unit.inactive {
				if b.never || len(b.enable) == 0 || slices.Contains(files, b.span.File) != own {
					continue
				}
				i := slices.IndexFunc(builds, func(known Build) bool { return slices.Equal(known.Defines, b.enable) })
				if i < 0 {
					i, builds = len(builds), append(builds, Build{Defines: b.enable})
				}
				if !slices.Contains(builds[i].Paths, unit.files[0]) {
					builds[i].Paths = append(builds[i].Paths, unit.files[0])
				}
			}
		}
	}
	return builds
}
