package reach

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/project/filetype"
)

// kernels judges the findings in kernel text, once all hosts have been analysed.
type kernels struct {
	*Project
	modules  func() []*search.Module // those that hosts have built
	complete func() bool
	assumed  map[[2]string]evidence.Set // by file and kernel
}

// programOf returns the kernel text and the options that show a finding, or nil.
func programOf(f finding.Finding) *clc.Program {
	if f.Witness != nil {
		return &f.Witness.Program
	}
	if f.Probe != nil && !f.Entry.IsValid() {
		for _, call := range slices.Backward(f.Probe.Calls) {
			if call.Program != nil {
				return call.Program
			}
		}
	}
	return nil
}

// assumeHostUsed is for a fault that only hosts in no build bring about, in text that another host uses without it.
func (k *kernels) assumeHostUsed(f finding.Finding) evidence.Set {
	program := programOf(f)
	if program == nil {
		return evidence.Set{}
	}
	byOptions := k.usage.builders[program.Source.Bytes]
	hosts := byOptions[program.Options]
	if f.Entry.IsValid() {
		hosts = []source.Span{f.Entry}
	}
	isBuilt := func(host source.Span) bool { return !k.isOmitted(host.File) }
	if len(hosts) == 0 || slices.ContainsFunc(hosts, isBuilt) {
		return evidence.Set{}
	}
	host := slices.MinFunc(hosts, source.Compare)
	for _, others := range byOptions {
		if slices.ContainsFunc(others, isBuilt) {
			return evidence.Assume(evidence.UnusedHost, host, "%s is still in use, although no build file names it", k.relative(host.File))
		}
	}
	if k.usage.anyText {
		return evidence.Set{}
	}
	return k.assumeRuns(host)
}

// assumeUsed is for a fault in a kernel, or a file of kernels, that no host uses.
func (k *kernels) assumeUsed(f finding.Finding) evidence.Set {
	if f.Entry.IsValid() || len(k.usage.used) == 0 || k.usage.anyCreated || len(k.functions.mains()) == 0 {
		return evidence.Set{}
	}
	// A fault without a witness, such as one that stops the build, harms the other kernels of its program too.
	key := [2]string{f.Span.File}
	if f.Witness != nil {
		key[1] = f.Witness.Kernel
	}
	if _, known := k.assumed[key]; !known {
		k.assumed[key] = k.judge(key[0], key[1])
	}
	return k.assumed[key]
}

func (k *kernels) judge(path, name string) evidence.Set {
	// A launch comment says that something which is not seen runs the kernels.
	if text, _ := k.ws.Files.Read(path); strings.Contains(text, search.LaunchMarker) {
		return evidence.Set{}
	}
	built, definitions := false, []source.Span(nil)
	for _, m := range k.modules() {
		if slices.Contains(m.Files, path) {
			built = true
			for _, kernel := range m.Kernels() {
				if kernel.Name == name {
					definitions = append(definitions, kernel.Span)
				}
			}
		}
	}
	anyIn := func(set map[source.Span]bool) bool {
		return slices.ContainsFunc(definitions, func(span source.Span) bool { return set[span] })
	}
	switch {
	case !built:
		if filetype.Of(path) == filetype.Kernel && !k.usage.anyText && k.complete() && !k.isFileNamed(path) {
			return evidence.Assume(evidence.Reachable, startOf(path), "%s is used, although no host loads it", k.relative(path))
		}
	case len(definitions) == 0 || anyIn(k.usage.used) || !k.complete():
	case !anyIn(k.usage.created):
		if !k.isKernelNamed(name) {
			return evidence.Assume(evidence.Reachable, definitions[0], "kernel '%s' runs, although no host creates it", name)
		}
	case !k.usage.anyUsed:
		return evidence.Assume(evidence.Reachable, definitions[0], "kernel '%s' runs, although no host launches it", name)
	}
	return evidence.Set{}
}

// isFileNamed reports whether a file that no host was seen to load may get into a program all the same.
func (k *kernels) isFileNamed(path string) bool {
	name := filepath.Base(path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return k.flags.Files.Process(path) || k.text.any(func(f textFile) bool {
		return f.path != path && (source.HasWord(f.text, name) || strings.Contains(f.text, stem+`"`))
	})
}

// isKernelNamed reports whether some code other than kernel text has a kernel's name.
func (k *kernels) isKernelNamed(name string) bool {
	definition := regexp.MustCompile(`\bvoid\s+` + regexp.QuoteMeta(name) + `\s*\(`)
	return k.text.any(func(f textFile) bool {
		return source.HasWord(f.text, name) && source.HasWord(definition.ReplaceAllString(f.text, ""), name) && filetype.Of(f.path) != filetype.Kernel
	})
}
