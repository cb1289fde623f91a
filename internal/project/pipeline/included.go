package pipeline

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/pp"
)

// addIncluded surveys the included files that the search did not find. Those with the name of no
// source or header are part of their includers. Headers beyond the checked paths come with util.c
// for util.h, so that a part of a project that is checked alone still finds its helpers.
func (p *project) addIncluded() {
	tried := map[string]bool{}
	add := func(path string, outside bool) bool {
		if p.byPath[path] != nil || tried[path] {
			return false
		}
		tried[path] = true
		text, err := p.readText(path)
		if err != nil || pp.IsKhronos(path, text) {
			return false
		}
		f := &hostFile{path: path, kind: hostKind(path), outside: outside, File: p.Cache.skim(path, text, p.Config.Wrappers)}
		if !f.isFragment() || f.hasSites() || f.Typed || len(f.Includes) > 0 {
			p.hosts, p.byPath[path] = append(p.hosts, f), f
		}
		return true
	}
	for i := 0; i < len(p.hosts); i++ {
		f := p.hosts[i]
		if len(f.Includes) == 0 {
			continue
		}
		dirs := append([]string{filepath.Dir(f.path)}, p.includeFolders(f.path)...)
		for _, name := range f.Includes {
			switch path, found := p.findIncluded(name, f.path, dirs); {
			case !found:
			case KindOf(name) == Other:
				add(path, f.outside || p.Config.Excludes(path))
			case KindOf(name) == Header && add(path, true):
				for _, extension := range []string{".c", ".cpp", ".cc", ".cxx"} {
					add(strings.TrimSuffix(path, filepath.Ext(path))+extension, true)
				}
			}
		}
	}
}

func (p *project) findIncluded(name, from string, dirs []string) (string, bool) {
	i := slices.IndexFunc(dirs, func(dir string) bool {
		_, err := p.files.Read(filepath.Join(dir, name))
		return err == nil
	})
	if i >= 0 {
		return filepath.Join(dirs[i], name), true
	}
	if filepath.Ext(name) == "" { // most likely of the standard library or Qt
		return "", false
	}
	return p.files.Near(name, from)
}
