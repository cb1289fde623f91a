package index

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// KernelTexts looks at the kernel text in files that are not named as kernels. It returns those that can
// be checked as kernel files, and for each of the others the gap that it is unless a host builds it.
func (x *Index) KernelTexts(kernels []string) (standalone []string, fragments []finding.Gap) {
	// Kernel text beside OpenCL calls is left to them: a launch whose text is not found is a gap already.
	holders := x.Filter(func(f *File) bool {
		return x.ws.Focus == "" && (f.Kernel.IsValid() || f.QuotedKernel.IsValid()) && !f.HasSites()
	})
	if len(holders) == 0 {
		return nil, nil
	}
	included, defined := x.skimKernels(kernels, holders)
	for _, path := range holders {
		f := x.byPath[path]
		gap := finding.Gap{Span: cmp.Or(f.Kernel, f.QuotedKernel), Cause: finding.KernelUnbuilt, Reason: "this kernel text was not analysed: no host was seen to build it"}
		if included[filepath.Base(path)] {
			continue
		}
		if text, _ := x.ws.Files.Read(path); f.Kernel.IsValid() || compile.Unwrap(text) != text {
			// That the whole file is OpenCL C is a guess, so it counts only if all of it compiles.
			alone := compile.File(path, text, x.ws.Config.KernelOptions, x.ws.Files)
			i := slices.IndexFunc(alone.Findings, func(f finding.Finding) bool { return f.Rule == compile.CompileRule && f.Severity == finding.Error })
			switch {
			case i >= 0:
				gap.Reason += ", and it does not compile alone: " + alone.Findings[i].Message
			case len(alone.Gaps) > 0:
				gap.Reason += "; read alone, " + alone.Gaps[0].Reason
			case len(alone.Kernels) > 0 && defined[alone.Kernels[0].Name]:
				// A launch could not be matched to either of them.
				gap.Reason += ", and a kernel file defines '" + alone.Kernels[0].Name + "' too"
			case len(alone.Unit.Funcs) > 0:
				standalone = append(standalone, path)
				continue
			}
		}
		fragments = append(fragments, gap)
	}
	return standalone, fragments
}

// skimKernels returns the base names of the files that kernel text includes, and the functions of the kernel files.
func (x *Index) skimKernels(kernels, holders []string) (included, defined map[string]bool) {
	included, defined = map[string]bool{}, map[string]bool{}
	include := func(f *prescan.File) {
		for _, name := range slices.Concat(f.Includes, f.Angled) {
			included[path.Base(strings.ReplaceAll(name, `\`, "/"))] = true
		}
	}
	for _, path := range kernels {
		text, _ := x.ws.Files.Read(path) // it has been read before
		f := prescan.Skim(path, text, nil)
		include(f)
		for _, fn := range f.Funcs {
			defined[fn.Name] = true
		}
	}
	for _, path := range holders {
		if f := x.byPath[path]; f.Kernel.IsValid() {
			include(f.File)
		}
	}
	return included, defined
}
