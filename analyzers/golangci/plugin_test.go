package golangci_test

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis/analysistest"

	_ "github.com/cllint/cllint/analyzers/golangci"
	"github.com/cllint/cllint/internal/devtools/testtree"
)

const host = `package app // want package:"OpenCL code"

import (
	"os"

	"github.com/jgillich/go-opencl/cl"
)

func Run(c *cl.Context, q *cl.CommandQueue) {
	text, _ := os.ReadFile("fill.cl")
	program, _ := c.CreateProgramWithSource([]string{string(text)})
	program.BuildProgram(nil, "")
	kernel, _ := program.CreateKernel("fill")
	data, _ := c.CreateEmptyBuffer(cl.MemReadWrite, 64) // want "^fill.cl:2:3: .*kernel-bounds"
	defer data.Release()
	kernel.SetArgs(data)
	q.EnqueueNDRangeKernel(kernel, nil, []int{17}, nil, nil)
}
`

func TestAFindingInAKernelFileMovesIntoGo(t *testing.T) {
	newPlugin, err := register.GetPlugin("cllint")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(nil)
	if err != nil {
		t.Fatal(err)
	}
	offered, err := plugin.BuildAnalyzers()
	if err != nil || len(offered) != 1 || plugin.GetLoadMode() != register.LoadModeTypesInfo {
		t.Fatalf("got %v, %v, in mode %s", offered, err, plugin.GetLoadMode())
	}
	dir := testtree.New(t, map[string]string{
		"go.mod": testtree.GoMod(t), "app.go": host, ".cllint.toml": `ignore = ["unchecked-error"]`,
		"fill.cl": "__kernel void fill(__global int *v) {\n  v[get_global_id(0)] = 0;\n}\n",
	})
	analysistest.Run(t, dir, offered[0], ".")
}
