package index

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/project/compiledb"
	"github.com/cllint/cllint/internal/project/filetype"
)

func (x *Index) language(path string, flags *compiledb.Flags) token.Lang {
	if flags.Language == compiledb.C {
		return token.C
	}
	f := x.byPath[path]
	// An upper-case .C is C++ to gcc and C on Windows, so the content decides, as for a header.
	byContent := filetype.OfHost(path) == filetype.Header || filepath.Ext(path) == ".C"
	if flags.Language == compiledb.CPP || filetype.Of(path) == filetype.CPP || f != nil && (f.Bindings || byContent && f.CPP) {
		return token.CPP
	}
	return token.C
}

// dialectDefines returns the macros that every compiler of a file's language has.
func dialectDefines(path string) []string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".cu", ".cuh":
		return []string{"__CUDACC__"}
	case ".hip":
		return []string{"__HIPCC__"}
	case ".m", ".mm":
		return []string{"__OBJC__", "nil=0", "YES=1", "NO=0"}
	}
	return nil
}

// Preprocessing returns how to preprocess a file, with some more macros than its flags give.
func (x *Index) Preprocessing(path string, defines []string, inputs *source.Recorder) pp.Config {
	flags := x.flags.Of(path, inputs)
	return pp.Config{
		Lang:        x.language(path, flags),
		Target:      flags.Target,
		Defines:     slices.Concat(dialectDefines(path), flags.Defines, x.ws.Config.Defines, defines),
		QuoteDirs:   flags.QuoteDirs,
		IncludeDirs: slices.Concat(x.ws.Config.IncludePaths, flags.IncludeDirs),
		Preincludes: flags.Preincludes,
		Reader:      inputs,
		Cache:       x.headers,
		FindHeader:  inputs.Near,
	}
}
