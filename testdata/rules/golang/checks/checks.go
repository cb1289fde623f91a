package app

import (
	"errors"
	"fmt"
	"log"

	"github.com/jgillich/go-opencl/cl"
)

func handled(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel, device *cl.Device) (err error) {
	data, err := ctx.CreateEmptyBuffer(cl.MemReadWrite, device.MaxWorkGroupSize())
	if err != nil {
		return fmt.Errorf("buffer: %w", err)
	}
	defer data.Release()
	log.Println(k.SetArgs(data, int32(1)))
	if _, err = q.EnqueueTask(k, nil); errors.Is(err, cl.ErrUnsupported) {
		return nil
	}
	return errors.Join(q.Flush(), q.Finish())
}

func listed() []*cl.Platform {
	platforms, err := cl.GetPlatforms()
	if err != nil {
		log.Fatal(err)
	}
	return platforms
}

func dropped(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	data, _ := ctx.CreateEmptyBuffer(cl.MemReadWrite, 4) // want unchecked-error
	defer data.Release()
	k.SetArgs(data, int32(1)) // want unchecked-error
	q.EnqueueTask(k, nil)     // want unchecked-error
}

func stale(q *cl.CommandQueue, k *cl.Kernel) error {
	err := k.SetArgInt32(0, 1)
	if err != nil {
		return err
	}
	q.EnqueueTask(k, nil)
	if err != nil { // want wrong-error-check
		return err
	}
	return nil
}

func overwritten(k *cl.Kernel) error {
	err := k.SetArgInt32(0, 1) // want wrong-error-check
	err = k.SetArgInt32(1, 1)
	return err
}

func finalized(ctx *cl.Context) error {
	for range 100 {
		if _, err := ctx.CreateEmptyBuffer(cl.MemReadWrite, 4); err != nil {
			return err
		}
	}
	return nil
}

func suppressed(q *cl.CommandQueue) {
	q.Finish() // cllint:ignore unchecked-error the program is ending
}

func sharedWithGoroutine(k *cl.Kernel, report chan<- error) {
	err := k.SetArgInt32(0, 1) // want wrong-error-check
	err = k.SetArgInt32(1, 1)
	go func() { report <- err }()
}
