package lsp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

const (
	kernelPrelude = `#define AT(x, y) ((y) * width + (x))
typedef struct { float4 position; float4 speed; float mass; int kind; } Body;
__kernel void scale(__global float *v, float by, int n) { int i = get_global_id(0); if (i < n) v[i] *= by; }
`
	// kernelStage is 40 lines.
	kernelStage = `/* The pull between two bodies. */
float4 pull_N(Body a, Body b, float softening)
{
    float4 apart = b.position - a.position;
    float square = dot(apart.xyz, apart.xyz) + softening;
    return apart * (b.mass * rsqrt(square * square * square));
}

__kernel void step_N(__global Body *bodies, __global const float *field,
                     int count, int width, float dt)
{
    __local Body tile[TILE];
    size_t id = get_global_id(0), lane = get_local_id(0);
    Body own = bodies[min(id, (size_t)count - 1)];
    float4 force = (float4)(0.0f);

    for (int first = 0; first < count; first += TILE) {
        tile[lane % TILE] = bodies[min(first + (int)lane, count - 1)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE && first + k < count; k++) {
            if (tile[k].kind == own.kind)
                force += pull_N(own, tile[k], 0.01f);
            else
                force -= 0.5f * pull_N(own, tile[k], 0.1f);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    int2 cell = clamp(convert_int2(own.position.xy), 0, width - 2);
    float here = field[AT(cell.x, cell.y)];
    force.x += field[AT(cell.x + 1, cell.y)] - here;
    force.y += field[AT(cell.x, cell.y + 1)] - here;
    own.speed = mad(force, dt / own.mass, own.speed);
    own.position += own.speed * dt;
    if (id < count) {
        bodies[id] = own;
    }
}


`
)

// largeKernel returns a file of 2,000 lines, or the one that CLLINT_KERNEL names.
func largeKernel(b *testing.B) string {
	if path := os.Getenv("CLLINT_KERNEL"); path != "" {
		return testtree.Read(b, path)
	}
	text := kernelPrelude
	for i := range 50 {
		text += strings.ReplaceAll(kernelStage, "_N(", fmt.Sprintf("_%d(", i))
	}
	return text
}

// startProgram builds cllint and runs it as an editor does, so that the server has the process to itself.
func startProgram(b *testing.B, dir string) *client {
	program := filepath.Join(b.TempDir(), "cllint")
	if out, err := exec.Command("go", "build", "-o", program, "../../../cmd/cllint").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	server := exec.CommandContext(b.Context(), program, "lsp")
	out, _ := server.StdinPipe()
	in, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = server.Wait() })
	return connect(b, dir, in, out, object{})
}

// BenchmarkAssistLatency times hover and completion at random names of a large kernel file, from the request to its answer.
// A "key" is a change of the text at that name, sent just before the request and timed with it. A "check" is one of the
// program of 100 files that builds the kernels; an answer counts only if that was still running. Clang reads the same file.
func BenchmarkAssistLatency(b *testing.B) {
	const name = "bodies.cl"
	text, files := largeKernel(b), generatedProject()
	files[name] = text
	files["gpu.c"] = regexp.MustCompile(`"__kernel.*"`).ReplaceAllString(files["gpu.c"], `load("bodies.cl")`) + loader
	files["gpu.c"] = strings.Replace(files["gpu.c"], "program, 0, NULL, NULL", `program, 0, NULL, "-DTILE=64"`, 1)
	dir := testtree.New(b, files)
	c := startProgram(b, dir)
	c.open(name, text)
	c.settle()
	names := regexp.MustCompile(`\b[A-Za-z_]\w+`).FindAllStringIndex(text, -1)
	random := rand.New(rand.NewPCG(1, 2))

	// ask reports whether a check ended before the answer came.
	ask := func(method string, key bool) (took time.Duration, checked bool) {
		word := names[random.IntN(len(names))]
		end := word[0] + 2
		if method == protocol.MethodTextDocumentCompletion {
			end = word[0] + random.IntN(3) // short prefixes give the longest lists
		}
		messages := []jsonrpc2.Message{jsonrpc2.NewCall(jsonrpc2.NewNumberID(1), method,
			c.encode(c.at(name, strings.Count(text[:end], "\n"), end-strings.LastIndexByte(text[:end], '\n')-1)))}
		if key {
			typed := text[:word[1]] + " " + text[word[1]:]
			if method == protocol.MethodTextDocumentCompletion {
				typed = text[:end] + text[word[1]:]
			}
			c.version++
			change := object{"textDocument": object{"uri": c.uri(name), "version": c.version}, "contentChanges": []object{{"text": typed}}}
			messages = append([]jsonrpc2.Message{jsonrpc2.NewNotification(protocol.MethodTextDocumentDidChange, c.encode(change))}, messages...)
		}
		start := time.Now()
		for _, message := range messages {
			_, err := c.stream.Write(b.Context(), message)
			c.check(err)
		}
		c.await(func(message jsonrpc2.Message) bool {
			response, ok := message.(*jsonrpc2.Response)
			if checked = checked || !ok; ok {
				c.check(response.Err())
			}
			return ok
		})
		return time.Since(start), checked
	}
	startCheck := func() {
		c.change(name, text)
		time.Sleep(150 * time.Millisecond) // the server waits for a pause
	}

	times := map[string][]time.Duration{}
	for b.Loop() {
		for label, method := range map[string]string{"hover": protocol.MethodTextDocumentHover, "completion": protocol.MethodTextDocumentCompletion} {
			record := func(state string, key bool) {
				if took, checked := ask(method, key); !checked {
					times[label+state] = append(times[label+state], took)
				}
			}
			for range 5 {
				startCheck()
				for range 4 {
					record("-in-check", false)
					time.Sleep(5 * time.Millisecond)
				}
				record("-at-key-in-check", true)
			}
			c.change(name, text)
			c.settle()
			time.Sleep(50 * time.Millisecond)
			for range 20 {
				record("", false)
			}
		}
		for range 3 {
			start := time.Now()
			// A file of the user's may lack its host's macros, and Clang's time counts even so.
			if err := exec.Command("clang-19", "-fsyntax-only", "-DTILE=64", filepath.Join(dir, name)).Run(); os.Getenv("CLLINT_KERNEL") == "" {
				c.check(err)
			}
			times["clang"] = append(times["clang"], time.Since(start))
		}
	}
	b.ReportMetric(percentile(times["clang"], 50), "clang-median-ms")
	delete(times, "clang")
	for label, list := range times {
		b.ReportMetric(percentile(list, 95), label+"-p95-ms")
	}
}
