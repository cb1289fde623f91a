// Package rules is the catalogue of all rules.
package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/api"
	"github.com/cllint/cllint/internal/rules/golang"
	"github.com/cllint/cllint/internal/rules/hostkernel"
	"github.com/cllint/cllint/internal/rules/kernel"
	"github.com/cllint/cllint/internal/rules/kerneltext"
	"github.com/cllint/cllint/internal/rules/lifetime"
	"github.com/cllint/cllint/internal/rules/process"
)

//go:generate go test -run TestManualIsCurrent -update .

// The rules that other packages treat apart.
const (
	UncheckedError    = "unchecked-error"
	DeviceLimit       = "device-limit"
	CallFailed        = "call-failed"
	KernelBounds      = "kernel-bounds"
	MisalignedAccess  = "misaligned-access"
	UnusedSuppression = "unused-suppression"
)

func hostRules() []*model.Rule {
	return slices.Concat(api.Rules(), lifetime.Rules(), process.Rules())
}

func hostKernelRules() []*model.Rule {
	return slices.Concat(hostkernel.Rules(), kernel.GridRules())
}

// Hooks returns the rules that watch the OpenCL model. Where two would report one cause, the earlier does.
func Hooks() []*model.Rule {
	return slices.Concat(hostRules(), hostKernelRules(), kernel.Rules(), kerneltext.Rules(), golang.Rules())
}

// A Family is the rules about one part of a program.
type Family struct {
	Title string
	Docs  []rule.Doc // sorted by id
}

// Families returns all rules in the order of the manual.
func Families() []Family { return families() }

var families = sync.OnceValue(func() []Family {
	return []Family{
		family("Host code", hostRules()),
		family("Host against kernel", hostKernelRules()),
		family("Kernels", slices.Concat(kernel.Rules(), kerneltext.Rules()), slices.Concat(kernel.Docs(), kerneltext.Docs())...),
		family("Go only", golang.Rules()),
		family("Others", nil, callFailed, unusedSuppression),
	}
})

func family(title string, hooks []*model.Rule, docs ...rule.Doc) Family {
	docs = slices.Clone(docs)
	for _, r := range hooks {
		if r.Doc.Summary != "" {
			docs = append(docs, r.Doc)
		}
	}
	slices.SortStableFunc(docs, func(a, b rule.Doc) int { return strings.Compare(a.ID, b.ID) })
	return Family{Title: title, Docs: slices.CompactFunc(docs, func(a, b rule.Doc) bool { return a.ID == b.ID })}
}

// Docs returns the documentation of all rules.
func Docs() []rule.Doc {
	var docs []rule.Doc
	for _, f := range Families() {
		docs = append(docs, f.Docs...)
	}
	return docs
}

// IDs returns the ids of all rules.
func IDs() []string {
	var ids []string
	for _, doc := range Docs() {
		ids = append(ids, doc.ID)
	}
	return ids
}

// Find returns the rule with an id.
func Find(id string) (rule.Doc, bool) {
	for _, f := range Families() {
		if i := slices.IndexFunc(f.Docs, func(doc rule.Doc) bool { return doc.ID == id }); i >= 0 {
			return f.Docs[i], true
		}
	}
	return rule.Doc{}, false
}

// Level returns the usual level of a rule.
func Level(id string) finding.Severity {
	doc, _ := Find(id)
	return doc.Level
}
