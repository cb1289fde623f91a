package index

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/project/discover"
	"github.com/cllint/cllint/internal/project/workspace"
)

// wrapperLibraries holds the libraries that make OpenCL calls for their users, by the start of their headers' names.
// Apple's comes with the OpenCL header, so its functions tell.
// A library that does much else has a word that shows OpenCL's use.
var wrapperLibraries = [...]struct{ prefix, name, word string }{
	{"boost/compute", "Boost.Compute", ""}, {"vexcl/", "VexCL", ""}, {"viennacl/ocl/", "ViennaCL", ""}, {"opencv2/", "OpenCV's cv::ocl", "ocl::Kernel"},
	{"clpp11.h", "CLCudaAPI", ""}, {"EasyCL.h", "EasyCL", ""}, {"qclcontext.h", "QtOpenCL", ""}, {"stdcl.h", "STDCL", ""}, {"gcl_", "Apple's gcl", ""},
}

// reportExtensions adds a gap for each file that calls functions of an extension that cllint does not know.
func (x *Index) reportExtensions() {
	for _, path := range x.Filter(func(f *File) bool { return x.ws.InFocus(f.Path) && f.Extension.Span.IsValid() }) {
		call := x.byPath[path].Extension
		x.ws.AddGaps(finding.Gap{Span: call.Span, Cause: finding.Unmodelled, Reason: call.Name + " was not analysed, nor are this file's other calls of extensions that cllint does not know"})
	}
}

// reportWrapperLibraries adds a gap for each file that uses such a library, unless that is part of the project.
func (x *Index) reportWrapperLibraries() {
	for _, library := range wrapperLibraries {
		isIts := func(name string) bool { return strings.HasPrefix(name, library.prefix) }
		users := x.Filter(func(f *File) bool {
			text, _ := x.ws.Files.Read(f.Path) // it has been skimmed
			return x.ws.InFocus(f.Path) && strings.Contains(text, library.word) && (slices.ContainsFunc(f.Angled, isIts) || slices.ContainsFunc(f.Includes, isIts) || f.Typed && f.Uses(isIts))
		})
		isPart := func(f *File) bool { return strings.Contains(filepath.ToSlash(f.Path), "/"+library.prefix) }
		if len(users) == 0 || slices.ContainsFunc(x.Files, isPart) {
			continue
		}
		for _, path := range users {
			x.ws.AddGaps(workspace.FileGap(path, finding.Unmodelled, "this file reaches OpenCL through "+library.name+", which cllint does not model; "+discover.WatchInstead))
		}
	}
}
