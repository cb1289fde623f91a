package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const (
	shutdown = `{"jsonrpc":"2.0","id":2,"method":"shutdown"}`
	exit     = `{"jsonrpc":"2.0","method":"exit"}`
)

func initialize(process any) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":%v,"capabilities":{}}}`, process)
}

func frames(messages ...string) (text string) {
	for _, message := range messages {
		text += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	return text
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func command(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return exec.CommandContext(ctx, name, args...)
}

func expectStatus(t *testing.T, server *exec.Cmd, want int) {
	t.Helper()
	if err := server.Wait(); server.ProcessState.ExitCode() != want {
		t.Errorf("%v: got %v, want exit status %d", server.Args, err, want)
	}
}

func TestLanguageServerExitStatus(t *testing.T) {
	for want, input := range []string{frames(initialize("null"), shutdown, exit), frames(initialize("null"), exit)} {
		server := command(t, "cllint", "lsp", "--stdio", "--clientProcessId=2147483647")
		server.Stdin = strings.NewReader(input)
		must(0, server.Start())
		expectStatus(t, server, want)
	}
}

func TestLanguageServerEndsWithItsClient(t *testing.T) {
	for _, byFlag := range []bool{true, false} {
		editor := command(t, "sleep", "60")
		must(0, editor.Start())
		server, request := command(t, "cllint", "lsp"), initialize(editor.Process.Pid)
		if byFlag {
			server.Args, request = append(server.Args, fmt.Sprint("--clientProcessId=", editor.Process.Pid)), initialize("null")
		}
		in, out := must(server.StdinPipe()), must(server.StdoutPipe())
		must(0, server.Start())
		must(io.WriteString(in, frames(request)))
		must(bufio.NewReader(out).ReadString('}'))
		must(0, editor.Process.Kill())
		expectStatus(t, editor, -1)
		expectStatus(t, server, 1)
	}
}
