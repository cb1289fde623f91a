package app

import (
	"fmt"
	"sync"

	"github.com/jgillich/go-opencl/cl"
)

type engine struct {
	sync.Mutex
	queue  *cl.CommandQueue
	kernel *cl.Kernel
}

func inLoop(p *cl.Program, q *cl.CommandQueue, data []*cl.MemObject) {
	k, _ := p.CreateKernel("step")
	var wg sync.WaitGroup
	for _, d := range data {
		wg.Add(1)
		go func() {
			defer wg.Done()
			k.SetArgs(d) // want shared-kernel "warning: two threads can set arguments of 'k'"
			q.EnqueueTask(k, nil)
		}()
	}
	wg.Wait()
}

func (e *engine) work(jobs <-chan *cl.MemObject) {
	for d := range jobs {
		e.kernel.SetArgBuffer(0, d) // want shared-kernel
		e.queue.EnqueueTask(e.kernel, nil)
	}
}

func workers(e *engine, jobs chan *cl.MemObject) {
	for range 4 {
		go e.work(jobs)
	}
}

func launchOutside(e *engine, d *cl.MemObject) {
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			e.Lock()
			e.kernel.SetArgs(d)
			e.Unlock()
			e.queue.EnqueueTask(e.kernel, nil) // want shared-kernel "this launch"
		})
	}
	wg.Wait()
}

func (e *engine) run(d *cl.MemObject) {
	e.kernel.SetArgs(d)
	e.queue.EnqueueTask(e.kernel, nil)
}

func (e *engine) locked(d *cl.MemObject) {
	e.Lock()
	defer e.Unlock()
	e.run(d)
}

func oneLock(e *engine, a, b *cl.MemObject) {
	go e.locked(a)
	go e.locked(b)
	e.locked(a)
}

func kernelEach(p *cl.Program, q *cl.CommandQueue, data []*cl.MemObject) {
	for _, d := range data {
		k, _ := p.CreateKernel("step")
		go (&engine{queue: q, kernel: k}).run(d)
	}
}

func oneAfterAnother(e *engine, data []*cl.MemObject) {
	var wg sync.WaitGroup
	done := make(chan error)
	for _, d := range data {
		wg.Go(func() { e.run(d) })
		wg.Wait()
		go func() { e.run(d); done <- nil }()
		fmt.Println(<-done)
	}
}

func channelAsLock(e *engine, data []*cl.MemObject) {
	turn := make(chan struct{}, 1)
	for _, d := range data {
		go func() {
			turn <- struct{}{}
			e.run(d)
			<-turn
		}()
	}
}

func poolOfKernels(q *cl.CommandQueue, idle chan *cl.Kernel, data []*cl.MemObject) {
	for _, d := range data {
		go func() {
			k := <-idle
			(&engine{queue: q, kernel: k}).run(d)
			idle <- k
		}()
	}
}

func handedOver(e *engine, jobs chan *cl.MemObject, d *cl.MemObject) {
	go func() { e.run(<-jobs) }()
	e.run(d)
	jobs <- d
}

func noLocale(p *cl.Program, gain float32) error {
	return p.BuildProgram(nil, fmt.Sprintf("-DGAIN=%f", gain))
}

func asReaders(k *cl.Kernel, q *cl.CommandQueue, data []*cl.MemObject) {
	var lock sync.RWMutex
	for _, d := range data {
		go func() {
			lock.RLock()
			defer lock.RUnlock()
			k.SetArgs(d) // want shared-kernel "held for reading"
			q.EnqueueTask(k, nil)
		}()
	}
}

func lockHandedOver(k *cl.Kernel, q *cl.CommandQueue, data []*cl.MemObject) {
	var lock sync.Mutex
	for _, d := range data {
		lock.Lock()
		go func() {
			defer lock.Unlock()
			k.SetArgs(d)
			q.EnqueueTask(k, nil)
		}()
	}
}
