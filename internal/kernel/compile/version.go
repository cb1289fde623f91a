package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// introducedIn returns the version of OpenCL C that added a built-in name, or 0 for 1.1 and
// for what extensions bring to earlier versions too, such as sub-groups and printf.
func introducedIn(name string) int {
	switch name {
	case "popcount", "image1d_t", "image1d_array_t", "image1d_buffer_t", "image2d_array_t":
		return 120
	case "ctz", "get_global_linear_id", "get_local_linear_id", "get_enqueued_local_size", "get_fence", "get_default_queue",
		"to_global", "to_local", "to_private", "create_user_event", "retain_event", "release_event", "is_valid_event",
		"set_user_event_status", "capture_event_profiling_info", "is_valid_reserve_id",
		"queue_t", "clk_event_t", "reserve_id_t", "kernel_enqueue_flags_t", "CLK_IMAGE_MEM_FENCE":
		return 200
	}
	if isAtomicOf20(name) || strings.HasSuffix(name, "_pipe") ||
		hasPrefix(name, "work_group_", "memory_order", "memory_scope", "enqueue_", "ndrange_", "get_kernel_", "get_pipe_") {
		return 200
	}
	return 0
}

// isAtomicOf20 reports whether a built-in name is one of the atomic types or of their functions.
func isAtomicOf20(name string) bool {
	operation, ok := strings.CutPrefix(name, "atomic_")
	return ok && !slices.Contains(oldAtomics, operation)
}

var oldAtomics = []string{"add", "sub", "xchg", "inc", "dec", "cmpxchg", "min", "max", "and", "or", "xor"}

// checkVersion looks at a built-in name that the program uses and does not define.
func (c *checker) checkVersion(name *ast.Name) {
	if c.before20() && c.symbols[name.Ident] == nil && !c.uncertainty.skipped[name.Ident] {
		c.require(introducedIn(name.Ident), name.Range, "'"+name.Ident+"'")
	}
}

func (c *checker) checkQualifierVersion(written *ast.QualType, t *tree.Type) {
	switch {
	case written.Quals&ast.GenericSpace != 0:
		c.require(200, written.Range, "the generic address space")
	case written.Quals&ast.Pipe != 0:
		c.require(200, written.Range, "a pipe")
	case written.Quals&ast.ReadWrite != 0 && t.Kind == tree.Image:
		c.require(200, written.Range, "a read_write image")
	}
}

func (c *checker) checkSpecifierVersion(specs ast.Specs, name *ast.Name) {
	if specs&ast.Static != 0 {
		c.require(120, name.Range, "'static'")
	} else if specs&ast.Extern != 0 {
		c.require(120, name.Range, "'extern'")
	}
}

// A lack is something that a program uses and its version of the language does not have.
type lack struct {
	what    string
	version int
	at      token.Range
	in      *tree.Func
}

// require records that code needs a version of the language, if the build is known to be for an earlier one.
func (c *checker) require(version int, at token.Range, what string) {
	built := c.options.version
	if built == 0 {
		built = 120
	}
	// Whoever switches on a branch for a later version asks for that version too.
	if built >= version || !c.before20() || c.variant != "" || len(c.force) > 0 || c.uncertainty.hold(at) {
		return
	}
	if !slices.ContainsFunc(c.lacks, func(other lack) bool { return other.what == what }) {
		c.lacks = append(c.lacks, lack{what, version, at, c.fn})
	}
}

// needs20 marks the findings at some code as ones that OpenCL C 2.0 would cure.
func (c *checker) needs20(at token.Range) { c.curedBy20 = append(c.curedBy20, at.Span()) }

// reportLacks makes one finding, since one option is the cause of all.
func (c *checker) reportLacks() {
	if len(c.lacks) == 0 {
		return
	}
	first := slices.MaxFunc(c.lacks, func(a, b lack) int { return a.version - b.version })
	built := "with no -cl-std, and so as OpenCL C 1.x"
	if c.options.version != 0 {
		built = "with -cl-std=CL" + spellVersion(c.options.version)
	}
	f := finding.Finding{
		Rule:    VersionRule,
		Message: fmt.Sprintf("%s needs OpenCL C %s, but the program is built %s", first.what, spellVersion(first.version), built),
		Help:    "build with -cl-std=CL1.2",
	}
	if first.version == 200 {
		f.Help = "build with -cl-std=CL2.0, or with -cl-std=CL3.0 on a device that has the feature"
		c.findings = slices.DeleteFunc(c.findings, func(other finding.Finding) bool {
			cured := other.Rule == CompileRule && slices.Contains(c.curedBy20, other.Span)
			if cured {
				f.Notes = append(f.Notes, finding.Step{Span: other.Span, Message: "for the same reason, " + other.Message})
			}
			return cured
		})
	}
	for _, other := range c.lacks {
		if other.what != first.what {
			f.Notes = append(f.Notes, finding.Step{Span: other.at.Span(), Message: other.what + " needs OpenCL C " + spellVersion(other.version) + " too"})
		}
	}
	f.Notes = f.Notes[:min(len(f.Notes), maxNotes)]
	if c.open {
		f.Assumptions = evidence.Assume(evidence.KernelOptions, first.at.Span(), "no text or option that is not seen provides it")
	}
	c.fn = first.in
	c.breach(first.at, f)
	c.fn = nil
}

func spellVersion(version int) string { return fmt.Sprintf("%d.%d", version/100, version/10%10) }
