package reach

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/filetype"
	"github.com/cllint/cllint/internal/project/index"
	"github.com/cllint/cllint/internal/project/workspace"
)

// otherBytes is how much is read of a file that is no source, and may be a large set of data.
const otherBytes = 256 << 10

// A projectText is the text of all files that may name a function or a kernel, checked or not.
type projectText struct {
	ws    *workspace.Workspace
	lines *source.Lines
	// files are read only when some code seems to be unused.
	files func() []textFile
}

type textFile struct {
	path, text string
	indexed    bool // its calls are in the index
}

func newProjectText(ws *workspace.Workspace, hosts *index.Index) *projectText {
	return &projectText{ws: ws, lines: source.NewLines(ws.Files), files: sync.OnceValue(func() []textFile {
		var files []textFile
		for _, f := range hosts.Files {
			text, _ := ws.Files.Read(f.Path) // it has been skimmed
			files = append(files, textFile{path: f.Path, text: text, indexed: true})
		}
		for _, path := range ws.Files.All() {
			switch kind := filetype.Of(path); {
			case hosts.File(path) != nil:
			case kind != filetype.Other:
				files = append(files, textFile{path: path, text: ws.Peek(path, source.MaxFileSize)})
			case !filetype.IsInert(path):
				files = append(files, textFile{path: path, text: ws.Peek(path, otherBytes)})
			}
		}
		return files
	})}
}

func (t *projectText) any(test func(textFile) bool) bool { return slices.ContainsFunc(t.files(), test) }

// hasGoIn reports whether a folder is a Go package, all of whose C files the go command builds.
func (t *projectText) hasGoIn(dir string) bool {
	return slices.ContainsFunc(t.ws.Files.All(), func(path string) bool { return filetype.Of(path) == filetype.Go && filepath.Dir(path) == dir })
}
