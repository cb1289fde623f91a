package model_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
)

func newSession(hooks ...*model.Rule) *model.Session {
	return model.NewSession(model.Options{Rules: hooks})
}

// Users' code can pass anything to anything, and recorded runs do so without types.
func TestEveryCallTakesAnyArguments(t *testing.T) {
	functions := clapi.Functions()
	for seed := range uint64(60) {
		random, session := rand.New(rand.NewPCG(seed, 1)), newSession(rules.Hooks()...)
		p := start(session)
		values := []sym.Expr{p.unknown(), p.array(), p.Symbol(sym.Undefined, "").Expr(), p.Symbol(sym.Input, "n").Expr()}
		numbers := []int{0, 0, 1, 1, 2, 8, -1, 1 << 62, clapi.CL_CONTEXT_DEVICES, clapi.CL_MEM_CONTEXT}
		for range 600 {
			name, args := functions[random.IntN(len(functions))].Name, make([]any, 15)
			for i := range args {
				if args[i] = numbers[random.IntN(len(numbers))]; random.IntN(2) == 0 {
					args[i] = values[random.IntN(len(values))]
				}
			}
			before := p.fork()
			if result := p.call(name, args...); result.Has(sym.Handle, sym.Address) {
				values = append(values, result, p.array(result))
			}
			if p.Agrees(before.Path) != before.Agrees(p.Path) {
				t.Fatalf("seed %d: after %s, agreement depends on the order", seed, name)
			}
			if random.IntN(8) == 0 {
				p.Merge(p.memory, before.Path)
			}
		}
		p.End(p.memory)
		for _, f := range session.Findings() {
			if f.Message == "" || !f.Span.IsValid() {
				t.Fatalf("seed %d: a finding lacks its message or place: %+v", seed, f)
			}
		}
	}
}

func TestPathsAgreeUnlessARuleCouldTell(t *testing.T) {
	p := start(newSession())
	queue, kernel, host := p.unknown(), p.unknown(), p.array()
	buffer := p.call("clCreateBuffer", p.unknown(), 0, 64)
	for _, test := range []struct {
		name  string
		args  []any
		agree bool
	}{
		{"clFinish", []any{queue}, true},
		{"clGetPlatformIDs", []any{1, host}, true},
		{"clEnqueueTask", []any{queue, kernel}, true},
		{"clEnqueueWriteBuffer", []any{queue, buffer, 1, 0, 64, host}, true},
		{"clEnqueueWriteBuffer", []any{queue, buffer, 0, 0, 64, host}, false},
		{"clEnqueueMapBuffer", []any{queue, buffer, 1, 1, 0, 64}, false},
		{"clRetainMemObject", []any{buffer}, false},
		{"clReleaseKernel", []any{kernel}, false},
	} {
		other := p.fork()
		other.call(test.name, test.args...)
		if got := p.Agrees(other.Path); got != test.agree {
			t.Errorf("%s%v on one path: Agrees = %t", test.name, test.args, got)
		}
	}
}

func TestAMergeForgetsWhatOnlyOnePathDid(t *testing.T) {
	for _, merge := range []bool{false, true} {
		session := newSession(rules.Hooks()...)
		p := start(session)
		buffer := p.call("clCreateBuffer", p.unknown(), 0, 64)
		other := p.fork()
		p.call("clReleaseMemObject", buffer)
		other.call("clRetainMemObject", buffer)
		if merge {
			p.Merge(p.memory, other.Path)
		}
		p.call("clReleaseMemObject", buffer)
		reported := slices.ContainsFunc(session.Findings(), func(f finding.Finding) bool { return f.Rule == "use-after-release" })
		if reported == merge {
			t.Errorf("merged = %t, but reported = %t", merge, reported)
		}
	}
}

func TestAQueryGivesTheSameAnswerAgain(t *testing.T) {
	p := start(newSession())
	ask := func(device sym.Expr) sym.Expr {
		out := p.array()
		p.call("clGetDeviceInfo", device, clapi.CL_DEVICE_MAX_WORK_GROUP_SIZE, 8, out)
		return p.Load(out, 8).Expr
	}
	device := p.unknown()
	first := ask(device)
	if s := first.Symbol(); s.Kind != sym.Input || s.Min != 1 {
		t.Errorf("the answer is %+v, want an input of at least 1", s)
	}
	if !ask(device).Equal(first) || ask(p.unknown()).Equal(first) {
		t.Error("the answer should depend on the device alone")
	}
}

func TestUnfinishedCommandsAreBounded(t *testing.T) {
	most := 0
	p := start(newSession(&model.Rule{Command: func(c *model.Context, _ *model.Command) {
		most = max(most, len(slices.Collect(c.Pending())))
	}}))
	queue := p.unknown()
	for range 1000 {
		p.call("clEnqueueBarrier", queue)
	}
	if most != 48 {
		t.Errorf("%d commands were kept, want 48", most)
	}
}

func TestAProbeMakesWhatItsCallNeeds(t *testing.T) {
	session := newSession(&model.Rule{
		Doc:     rule.Doc{ID: "any-command", ConfirmedBy: rule.Driver},
		Command: func(c *model.Context, command *model.Command) { c.Reject(command.Op, finding.Finding{}) },
	})
	p := start(session)
	n := p.Symbol(sym.Input, "n").Expr()
	buffer := p.call("clCreateBuffer", p.unknown(), 0, n)
	p.call("clEnqueueReadBuffer", p.unknown(), buffer, 1, 0, sym.Scale(n, 4), p.array())
	p.call("clEnqueueReadBuffer", p.unknown(), buffer, 1, 0, p.unknown(), p.array())

	findings := session.Findings()
	calls := findings[0].Probe.Calls
	var names []string
	for _, call := range calls {
		names = append(names, call.Name)
	}
	if want := []string{"clCreateContext", "clCreateCommandQueue", "clCreateBuffer", "clEnqueueReadBuffer"}; !slices.Equal(names, want) {
		t.Fatalf("the probe calls %v, want %v", names, want)
	}
	create, read := calls[2], calls[3]
	if size := create.Args[2].Int; size <= 0 || read.Args[4].Int != 4*size || read.Args[1].Object != create.Result {
		t.Errorf("the read %+v does not fit the buffer %+v", read, create)
	}
	if findings[1].Probe != nil {
		t.Error("a size that is not known should give no probe")
	}
}
