package rules_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/pipeline"
)

func TestOnlyEndlessWaitsForASignalBlock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "waits.cpp")
	testtree.Write(t, path, `void waits(cl_command_queue queue, std::unique_lock<std::mutex> &held, pthread_cond_t *c, pthread_mutex_t *m, sem_t *s) {
    std::condition_variable ready; std::binary_semaphore turn(0); std::promise<int> promise;
    clFlush(queue);
    ready.wait(held, [] { return true; });
    pthread_cond_wait(c, m);
    sem_wait(s);
    turn.acquire();
    std::future<int> promised = promise.get_future(); promised.get();
    auto deduced = promise.get_future(); deduced.wait();
    ready.wait_for(held, std::chrono::seconds(1));
    pthread_cond_timedwait(c, m, nullptr);
    std::async([] { return 1; }).get();
}`)
	var lines []int32
	listener := &model.Rule{Event: func(c *model.Context, name string, _ []model.Arg) {
		if name == model.BlockEvent {
			lines = append(lines, c.Site().Span.Line)
		}
	}}
	if _, err := pipeline.Check(t.Context(), []string{path}, pipeline.Options{Rules: []*model.Rule{listener}}); err != nil {
		t.Fatal(err)
	}
	if want := []int32{4, 5, 6, 7, 8, 9}; !slices.Equal(slices.Compact(lines), want) {
		t.Errorf("the lines that block are %v, want %v", lines, want)
	}
}
