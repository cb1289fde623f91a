package index

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/project/filetype"
)

// addIncluded skims the included files that the search did not find. Those with the name of no
// source or header are part of their includers. Headers beyond the checked paths come with util.c
// for util.h, so that a part of a project that is checked alone still finds its helpers.
func (x *Index) addIncluded() {
	tried := map[string]bool{}
	add := func(path string, outside bool) bool {
		if x.byPath[path] != nil || tried[path] {
			return false
		}
		tried[path] = true
		text, err := x.ws.ReadText(path)
		if err != nil || pp.IsKhronos(path, text) {
			return false
		}
		f := &File{Path: path, Kind: filetype.OfHost(path), Outside: outside, File: x.cache.skim(path, text, x.ws.Config.Calls())}
		if !f.isFragment() || f.HasSites() || f.Typed || len(f.Includes) > 0 {
			x.Files, x.byPath[path] = append(x.Files, f), f
		}
		return true
	}
	for i := 0; i < len(x.Files); i++ {
		f := x.Files[i]
		if len(f.Includes) == 0 {
			continue
		}
		dirs := append([]string{filepath.Dir(f.Path)}, x.flags.IncludeFolders(f.Path)...)
		for _, name := range f.Includes {
			switch path, found := x.findIncluded(name, f.Path, dirs); {
			case !found:
			case filetype.Of(name) == filetype.Other:
				add(path, f.Outside || x.ws.Config.Excludes(path))
			case filetype.Of(name) == filetype.Header && add(path, true):
				for _, extension := range []string{".c", ".cpp", ".cc", ".cxx"} {
					add(strings.TrimSuffix(path, filepath.Ext(path))+extension, true)
				}
			}
		}
	}
}

func (x *Index) findIncluded(name, from string, dirs []string) (string, bool) {
	i := slices.IndexFunc(dirs, func(dir string) bool {
		_, err := x.ws.Files.Read(filepath.Join(dir, name))
		return err == nil
	})
	if i >= 0 {
		return filepath.Join(dirs[i], name), true
	}
	if filepath.Ext(name) == "" { // most likely of the standard library or Qt
		return "", false
	}
	return x.ws.Files.Near(name, from)
}
