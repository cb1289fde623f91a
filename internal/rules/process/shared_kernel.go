package process

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/model"
)

// SharedKernelHelp is the advice of the rule's findings.
const SharedKernelHelp = "give each thread a kernel of its own, or hold one lock from the first argument until the launch is enqueued"

var sharedKernel = &model.Rule{
	Doc: rule.Doc{
		ID:      SharedKernel,
		Level:   finding.Warning,
		Summary: "two threads can set arguments of one kernel object with no common lock",
		What: "Two threads that run at the same time set arguments of one kernel, and no lock is held by both from the setting until the launch. " +
			"It follows std::thread, std::async, POSIX, C11 and Win32 threads, OpenMP and goroutines. A copy of a cl::Kernel is the same kernel, " +
			"and a lock that both hold for reading is none. " +
			"It leaves alone a kernel for each thread, threads that are joined before the next starts, arguments that are set before they start, " +
			"and threads that wait for each other in a way that cllint does not follow. " +
			"A run reports a launch that got another thread's argument in place of its own.",
		Why: "Arguments belong to the kernel object, and clSetKernelArg is not thread-safe. " +
			"Now and then a launch runs with the other thread's buffers, and no call fails.",
		Spec:     "API 5.9.2, appendix A",
		Language: rule.CPP,
		Bad: `#include <thread>
void both(cl_command_queue queue, cl_kernel kernel, cl_mem a, cl_mem b) {
    auto work = [&](cl_mem data) {
        clSetKernelArg(kernel, 0, sizeof data, &data);
        clEnqueueTask(queue, kernel, 0, NULL, NULL);
    };
    std::thread first(work, a), second(work, b);
    first.join();
    second.join();
}`,
		Good: `#include <mutex>
#include <thread>
void both(cl_command_queue queue, cl_kernel kernel, cl_mem a, cl_mem b) {
    std::mutex lock;
    auto work = [&](cl_mem data) {
        std::lock_guard<std::mutex> held(lock);
        clSetKernelArg(kernel, 0, sizeof data, &data);
        clEnqueueTask(queue, kernel, 0, NULL, NULL);
    };
    std::thread first(work, a), second(work, b);
    first.join();
    second.join();
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Watch,
	},
	SkipsErrorHandling: true,
	InSideRuns:         true,
	Call:               checkSharedKernel,
}

func checkSharedKernel(c *model.Context, op *model.Op) {
	now := op.Site.Threading
	if now == nil || now.Unsure() {
		return
	}
	all := model.Remember[kernelUses](c)
	mine, ok := all.add(c, op)
	if !ok {
		return
	}
	for _, thread := range now.Running {
		for _, other := range all.of(thread) {
			if mine.collidesWith(other) {
				reportShared(c, mine, other)
				return
			}
		}
	}
}

func reportShared(c *model.Context, at, other kernelUse) {
	kernel := at.kernel
	message := fmt.Sprintf("two threads can set arguments of %s at the same time", kernel.Name())
	switch {
	case len(at.locks) == 0 || len(other.locks) == 0:
	case at.locks[0].Shared && other.locks[0].Shared:
		message += ", since a lock that is held for reading keeps no reader out"
	default:
		message += ", since each holds a different lock"
	}
	if other.launches() {
		at, other = other, at
	}
	if at.launches() {
		message = fmt.Sprintf("another thread can set arguments of %s between this thread's setting and this launch", kernel.Name())
	}
	notes := []finding.Step{c.OpNote(other.op, "the other thread sets an argument here")}
	threads := []*model.Thread{other.thread(), at.thread()}
	if threads[0].Started == threads[1].Started {
		notes = append(notes, model.Note(threads[0].Started, "both threads are started here"))
	}
	for _, thread := range threads {
		notes = append(notes, model.Note(thread.Started, "one of the threads is started here"))
	}
	if kernel.Made != nil {
		notes = append(notes, c.CreatedNote(kernel))
	}
	f := finding.Finding{Message: message, Notes: notes, Created: kernel.Created(), Assumptions: at.gateBasis(other), Help: SharedKernelHelp}
	c.ReportAt(at.op.Site, f, at.op.Span(), kernel)
}
