package pipeline

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
)

var errNothingAnalysed = errors.New("OpenCL code was found, but none of it could be analysed; the gaps say why")

// analysedNothing reports whether the check saw OpenCL code, and understood none of it.
func (c *check) analysedNothing(result *Result, kernels []string) bool {
	covered := result.Coverage
	showsOpenCL := func(gap finding.Gap) bool { return !slices.Contains(c.inputGaps, gap) }
	if covered.CallsAnalysed > 0 || c.compiler.Varied() || len(result.Findings) > 0 || !slices.ContainsFunc(covered.Gaps, showsOpenCL) {
		return false
	}
	return !slices.ContainsFunc(kernels, func(path string) bool {
		m := c.compiler.File(path)
		return m != nil && len(m.Unit.Funcs) > 0
	})
}

// reportEmptyFolders adds a gap for each of the folders in which nothing was found.
func (c *check) reportEmptyFolders(in *inputs) {
	found := slices.Concat(in.hosts, in.kernels, in.goDirs)
	for _, gap := range slices.Concat(c.gaps, in.unread) {
		found = append(found, gap.Span.File)
	}
	for _, folder := range in.folders {
		if !slices.ContainsFunc(found, func(path string) bool { return source.Within(path, folder) }) {
			c.addInputGap(fileGap(folder, "nothing was checked: this folder holds no C, C++, OpenCL C or Go source file"))
		}
	}
}

// wrapperLibraries holds the libraries that make OpenCL calls for their users, by the start of their headers' names.
// Apple's comes with the OpenCL header, so its functions tell.
// A library that does much else has a word that shows OpenCL's use.
var wrapperLibraries = [...]struct{ prefix, name, word string }{
	{"boost/compute", "Boost.Compute", ""}, {"vexcl/", "VexCL", ""}, {"viennacl/ocl/", "ViennaCL", ""}, {"opencv2/", "OpenCV's cv::ocl", "ocl::Kernel"},
	{"clpp11.h", "CLCudaAPI", ""}, {"EasyCL.h", "EasyCL", ""}, {"qclcontext.h", "QtOpenCL", ""}, {"stdcl.h", "STDCL", ""}, {"gcl_", "Apple's gcl", ""},
}

// reportExtensions adds a gap for each file that calls functions of an extension that cllint does not know.
func (p *project) reportExtensions() {
	for _, path := range p.filter(func(f *hostFile) bool { return p.inFocus(f.path) && f.Extension.Span.IsValid() }) {
		call := p.byPath[path].Extension
		p.addGaps(finding.Gap{Span: call.Span, Reason: call.Name + " was not analysed, nor are this file's other calls of extensions that cllint does not know"})
	}
}

// reportWrapperLibraries adds a gap for each file that uses such a library, unless that is part of the project.
func (p *project) reportWrapperLibraries() {
	for _, library := range wrapperLibraries {
		isIts := func(name string) bool { return strings.HasPrefix(name, library.prefix) }
		users := p.filter(func(f *hostFile) bool {
			text, _ := p.files.Read(f.path) // it has been surveyed
			return p.inFocus(f.path) && strings.Contains(text, library.word) && (slices.ContainsFunc(f.Angled, isIts) || slices.ContainsFunc(f.Includes, isIts) || f.Typed && f.uses(isIts))
		})
		isPart := func(f *hostFile) bool { return strings.Contains(filepath.ToSlash(f.path), "/"+library.prefix) }
		if len(users) == 0 || slices.ContainsFunc(p.hosts, isPart) {
			continue
		}
		for _, path := range users {
			p.addGaps(fileGap(path, "this file reaches OpenCL through "+library.name+", which cllint does not model; "+watchInstead))
		}
	}
}
