// Package worker does all work with OpenCL drivers in a child process, so that a
// driver's crash or a hung kernel costs one verdict and nothing more.
package worker

import (
	"bufio"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/cllint/cllint/internal/base/repro"
)

// A Client hands work to a child, which it starts when needed and again after a crash.
// The child is this executable. A Client is not safe for concurrent use.
type Client struct {
	Timeout time.Duration // for each request

	device   int // the index of the device that does the work
	child    *exec.Cmd
	requests *gob.Encoder
	output   *bufio.Reader
}

// Devices lists the devices of all platforms. Finding none is an error.
func (c *Client) Devices(ctx context.Context) ([]Device, error) {
	answer, err := c.ask(ctx, request{})
	return answer.Devices, err
}

// Use returns the device that a selector chooses, and sends later work to it.
func (c *Client) Use(ctx context.Context, selector string) (*Device, error) {
	devices, err := c.Devices(ctx)
	if err != nil {
		return nil, err
	}
	device, err := choose(devices, selector)
	if err != nil {
		return nil, err
	}
	c.device = device.Index
	return &device, nil
}

// Launch builds and runs a kernel, and returns the start of its last argument.
func (c *Client) Launch(ctx context.Context, l *Launch) ([]byte, error) {
	answer, err := c.ask(ctx, request{Launch: l})
	return answer.Output, err
}

// Probe makes a probe's calls, and returns what the driver said to the last.
func (c *Client) Probe(ctx context.Context, probe *repro.Probe) (Answer, error) {
	// A driver that was given bad arguments cannot be trusted with more work.
	defer c.Close()
	answer, err := c.ask(ctx, request{Probe: probe})
	return answer.Answer, err
}

// Close ends the child, if there is one.
func (c *Client) Close() {
	if c.child != nil {
		_ = c.child.Process.Kill() // it may have ended already
		_ = c.child.Wait()
		c.child = nil
	}
}

func (c *Client) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.Command(self, roleArgument)
	input, err := child.StdinPipe()
	if err != nil {
		return err
	}
	output, err := child.StdoutPipe()
	if err != nil {
		return err
	}
	child.Stderr = child.Stdout
	if err := child.Start(); err != nil {
		return err
	}
	c.child, c.requests, c.output = child, gob.NewEncoder(input), bufio.NewReader(output)
	return nil
}

func (c *Client) ask(ctx context.Context, r request) (reply, error) {
	if err := context.Cause(ctx); err != nil {
		return reply{}, err
	}
	if c.child == nil {
		if err := c.start(); err != nil {
			return reply{}, fmt.Errorf("cannot start a process for the driver: %w", err)
		}
	}
	r.Device = c.device
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("the device gave no answer in %v", c.Timeout))
	defer cancel()
	var answer reply
	done := make(chan error, 1)
	go func() { done <- c.exchange(r, &answer) }()
	select {
	case <-ctx.Done():
		c.Close()
		<-done
		return reply{}, context.Cause(ctx)
	case err := <-done:
		if err != nil {
			c.Close()
			return reply{}, err
		}
	}
	if answer.Error != "" {
		return answer, errors.New(answer.Error)
	}
	return answer, nil
}

func (c *Client) exchange(r request, answer *reply) error {
	_ = c.requests.Encode(r) // if the child has died, its output says why
	firstWords := ""
	for {
		line, err := c.output.ReadString('\n')
		if text, ok := strings.CutPrefix(line, replyMark); ok {
			return json.Unmarshal([]byte(text), answer)
		}
		if firstWords == "" {
			firstWords = strings.TrimSpace(line)
		}
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("the driver crashed: %s", firstWords)
		} else if err != nil {
			return err
		}
	}
}
