package pipeline

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
)

// sniffedBytes is how much is read of a file whose name does not say what it is.
const sniffedBytes = 256 << 10

// A content is what a file was found to hold. The zero content has nothing to do with OpenCL.
type content struct {
	isC    bool   // text of the C family, for a host or a kernel
	unread string // why it is not analysed, although it uses OpenCL
	line   int32  // where it first does
}

// sniffAll looks into the files whose names do not say what they hold. It returns the first named one that is no source.
func (c *check) sniffAll(in *inputs) (stranger string) {
	found := make([]content, len(in.others))
	c.parallel("looking", len(in.others), func(i int) {
		c.guard(in.others[i], func() { found[i] = c.sniff(in.others[i], in.named[in.others[i]]) })
	})
	for i, path := range in.others {
		switch f := found[i]; {
		case f.isC:
			in.hosts = append(in.hosts, path)
		case f.unread != "":
			gap := fileGap(path, f.unread)
			gap.Span.Line = f.line
			in.unread = append(in.unread, gap)
		case in.named[path] && stranger == "":
			stranger = path
		}
	}
	return stranger
}

const watchInstead = "watch it with 'cllint run', and describe its launches in 'cllint:launch' comments on the kernels"

func (c *check) sniff(path string, named bool) content {
	text, unsaved := c.Overlay[path]
	if !unsaved {
		text = readStart(path)
	}
	extension := strings.ToLower(filepath.Ext(path))
	if language := prescan.LanguageOf(path, text); language != nil {
		if extension == ".ipynb" {
			return c.sniffNotebook(path, language)
		}
		return foreignContent(language, language.FirstUse(text))
	}
	mayBeProse := extension == ".txt" || extension == ""
	switch likeC := prescan.StartsLikeC(text); {
	case named && (likeC && !mayBeProse || extension == ".inc"):
		return content{isC: true}
	case !prescan.MayNameOpenCL(text), !likeC && (mayBeProse || strings.HasPrefix(text, "#!") || prescan.IsToolOutput(text)):
		return content{}
	case !likeC && !strings.Contains(text, ";"):
		return foreignContent(prescan.Unnamed, prescan.Unnamed.FirstUse(text))
	}
	f := &hostFile{File: prescan.Skim(path, text, c.Config.Wrappers)}
	if f.hasSites() && mayBeProse && !named {
		if len(f.Includes)+len(f.Angled) == 0 {
			return content{}
		}
		return content{unread: "this reads like an OpenCL host, but has the name of a document; name it on the command line to check it", line: 1}
	}
	return content{isC: f.hasSites() || f.Kernel.IsValid() || f.QuotedKernel.IsValid()}
}

func foreignContent(language *prescan.Language, line int32) content {
	if line == 0 {
		return content{}
	}
	return content{unread: "this host is written in " + language.Name + ", which cllint does not read; " + watchInstead, line: line}
}

// readStart returns the start of a text file, and "" for anything else. It bypasses the
// check's files, which would keep all of a project's data in memory.
func readStart(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var text string
	for _, size := range []int64{binaryWithin, sniffedBytes} {
		data := make([]byte, min(size, info.Size()))
		n, _ := io.ReadFull(io.NewSectionReader(file, 0, size), data) // a file that shrinks gives less
		if text, _ = source.Decode(data[:n]); strings.Contains(text, "\x00") {
			return ""
		}
		if info.Size() <= size {
			break
		}
	}
	return text
}

// sniffNotebook reads the code cells of a Jupyter notebook, which are in the usual language unless it names another.
func (c *check) sniffNotebook(path string, usual *prescan.Language) content {
	var notebook struct {
		Metadata struct {
			Language struct {
				Extension string `json:"file_extension"`
			} `json:"language_info"`
		}
		Cells []struct {
			Type   string `json:"cell_type"`
			Source []string
		}
	}
	text, _ := c.files.Read(path)
	_ = json.Unmarshal([]byte(text), &notebook) // what is no notebook has no cells
	var code strings.Builder
	for _, cell := range notebook.Cells {
		if cell.Type == "code" {
			code.WriteString(strings.Join(cell.Source, "") + "\n")
		}
	}
	language := cmp.Or(prescan.LanguageOf(notebook.Metadata.Language.Extension, ""), usual)
	return foreignContent(language, min(language.FirstUse(code.String()), 1))
}

// sortKernels keeps as kernels the files that hold OpenCL C. Others with the same extensions are hosts, makefiles or Lisp.
func (c *check) sortKernels(in *inputs) {
	in.kernels = slices.DeleteFunc(in.kernels, func(path string) bool {
		text, err := c.readText(path)
		if c.refuse(path, err, in.named[path]) {
			return true
		}
		if strings.Contains(text, "__kernel") && !strings.Contains(text, "clCreate") {
			return false
		}
		f, start := &hostFile{File: prescan.Skim(path, text, c.Config.Wrappers)}, strings.TrimSpace(text)
		switch {
		case f.Kernel.IsValid():
			return false
		case f.hasCalls():
			in.hosts = append(in.hosts, path)
			return true
		case strings.EqualFold(filepath.Ext(path), ".cl"):
			return strings.HasPrefix(start, ";") || strings.HasPrefix(start, "(")
		}
		return !prescan.StartsLikeC(text) && !prescan.MayNameOpenCL(text)
	})
}
