package lsp

import (
	"maps"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func TestRenamingAKernelChangesItsHosts(t *testing.T) {
	const creates = "    clCreateKernel(program, NAME, NULL); // not \"fill\"\n    puts(\"fill failed\");\n"
	files := twoKernelProject()
	files["k.cl"] += "#ifdef MORE\n__kernel void twice(__global int *out) { fill(out, 1); }\n#endif\n"
	files["names.h"], files["second.c"] = "#define NAME \"fill\"\n", "#include \"names.h\"\n"+strings.Replace(hostOf(`load("k.cl")`, "", creates), "void run", "void second", 1)
	files["app/app.cpp"] = cppHost // which has a kernel of that name too
	c := edit(t, files, "k.cl", "host.c")
	want := map[string]string{
		"k.cl": strings.ReplaceAll(files["k.cl"], "fill", "flood"), "names.h": "#define NAME \"flood\"\n",
		"host.c": strings.ReplaceAll(files["host.c"], `"fill"`, `"flood"`),
	}
	for file, piece := range map[string]string{"k.cl": "void ‸fill", "host.c": `"f‸ill"`} {
		var prepared protocol.PrepareRenamePlaceholder
		c.call(protocol.MethodTextDocumentPrepareRename, c.in(file, piece), &prepared)
		expect(t, file, c.spell(protocol.Location{URI: c.uri(file), Range: prepared.Range})+" "+prepared.Placeholder, ":fill fill")
		if changed, refusal := c.rename(c.in(file, piece), "flood"); !maps.Equal(changed, want) {
			t.Errorf("from %s: got %q %s", file, changed, refusal)
		}
	}
}

func TestRenamingAKernelInAString(t *testing.T) {
	c := edit(t, map[string]string{"app.cpp": cppHost}, "app.cpp")
	changed, refusal := c.rename(c.in("app.cpp", "void ‸scale"), "grow")
	equal(t, refusal, changed["app.cpp"], strings.NewReplacer("void scale", "void grow", `"scale"`, `"grow"`).Replace(cppHost))
}

func TestRenamingAKernelIsRefusedWhereAUseMayBeOutOfSight(t *testing.T) {
	with := func(statements string) map[string]string {
		return map[string]string{"host.c": hostOf(`load("k.cl")`, "", "clCreateKernel(program, \"fill\", NULL);\n"+statements)}
	}
	beside := func(name, text string) map[string]string {
		files := with("")
		files[name] = text
		return files
	}
	for why, files := range map[string]map[string]string{
		"created at host.c:6 is not known":           with("clCreateKernel(program, given, NULL);\n"),
		"created at host.c:7 is not known":           with("char name[9]; sprintf(name, \"fi%s\", given);\nclCreateKernel(program, name, NULL);\n"),
		"host.c:7 asks for it is not written as one": with("char name[9] = \"fi\"; strcat(name, \"ll\");\nclCreateKernel(program, name, NULL);\n"),
		"host.c:8 asks for it is not written as one": with("#define MAKE(k) cl_kernel k = clCreateKernel(program, #k, NULL)\n\nMAKE(fill);\n"),
		"the string at host.c:6 may name it too":     with("if (strcmp(given, \"fill\")) return;\n"),
		"the string at old.c:2 may name it too":      beside("old.c", "#if 0\nchar *name = \"fill\";\n#endif\n"),
		"run.py:2 names it, in a language":           beside("run.py", "import pyopencl\nprogram.fill(queue)\n"),
		"takes it from a binary":                     {"host.c": "void f(cl_context c) { clCreateKernel(clCreateProgramWithIL(c, il(), 9, 0), \"fill\", 0); }\n"},
		"no host is seen to build this kernel":       {},
		"also asks for the kernel at other.cl:1": {"other.cl": "__kernel void fill(int n) {}\n", "host.c": "static const char name[] = \"fill\";\n" +
			hostOf(`load("k.cl")`, "", "clCreateKernel(program, name, NULL);\ntext = load(\"other.cl\");\n"+
				"program = clCreateProgramWithSource(context, 1, &text, 0, 0); clBuildProgram(program, 0, 0, 0, 0, 0); clCreateKernel(program, name, 0);\n")},
	} {
		files["k.cl"] = twoKernels
		c := edit(t, files, "k.cl")
		_, refusal := c.rename(c.in("k.cl", "void ‸fill"), "flood")
		expect(t, why, refusal, "'fill' is not renamed: ", why)
	}
}

func TestAComputedNameOfAnotherKernelIsNoObstacle(t *testing.T) {
	host := hostOf(`load("k.cl")`, "", "char name[9]; sprintf(name, \"sc%s\", given);\nclCreateKernel(program, name, NULL);\n")
	c := edit(t, map[string]string{"k.cl": twoKernels, "host.c": host}, "k.cl")
	changed, refusal := c.rename(c.in("k.cl", "void ‸fill"), "flood")
	equal(t, refusal, changed["k.cl"], strings.Replace(twoKernels, "fill", "flood", 1))
}

func TestRenamingIsRefusedIfAFileIsNamedAfterTheKernel(t *testing.T) {
	host := "static const char name[] = \"fill\";\nstatic char path[20];\n" +
		hostOf(`(sprintf(path, "%s.cl", name), load(path))`, "", "clCreateKernel(program, name, NULL);\n")
	c := edit(t, map[string]string{"fill.cl": twoKernels, "host.c": host}, "fill.cl")
	_, refusal := c.rename(c.in("fill.cl", "void ‸fill"), "flood")
	expect(t, "the refusal", refusal, "no host spells out 'fill.cl'")
}

func TestRenamingOtherNames(t *testing.T) {
	c := edit(t, physicsProject(), "physics.cl")
	for piece, pairs := range map[string][]string{
		"real ‸pull":   {"pull(", "fresh("},
		"real ‸dt =":   {"real dt =", "real fresh =", "+= (float)dt", "+= (float)fresh"},
		"*‸particles":  {"particles", "fresh"},
		"p.‸mass":      {"mass", "fresh"},
		"double ‸real": {"real", "fresh"},
		"define ‸AREA": {"AREA", "fresh"},
	} {
		changed, refusal := c.rename(c.in("physics.cl", piece), "fresh")
		for name, text := range physicsProject() {
			if want := strings.NewReplacer(pairs...).Replace(text); want != text || changed[name] != "" {
				equal(t, piece+refusal, changed[name], want)
			}
		}
	}
}

func TestRenamingIsRefusedWhereItWouldChangeTheMeaning(t *testing.T) {
	files := physicsProject()
	files["physics.cl"] += "#define TWIN(f) int f##_2(void) { return f(); }\nTWIN(later)\n#ifndef SIZE\n#define SIZE 2\n#endif\n" +
		"// cllint:launch global(4) count=4\n__kernel void counted(int count) {}\n"
	files["part.cl"], files["run.py"] = "int part(void) { return SLOW; }\n", "build('-DSIZE=3')\n"
	c := edit(t, files, "physics.cl")
	for _, test := range []struct{ piece, name, why string }{
		{"void ‸move", "pull", "'pull' is already declared at physics.cl:13"},
		{"void ‸move", "dot", "already has a meaning"},
		{"void ‸move", "2d", "is not a name"},
		{"float4 ‸speed", "step", "already has a meaning"},
		{"float4 ‸speed", "id", "already declared"},
		{"float4 ‸speed", "TILE", "the build already defines"},
		{"*‸particles", "i", "a parameter of the macro"},
		{"(‸TILE", "fresh", "the build options define"},
		{"‸clamp", "fresh", "a part of OpenCL C"},
		{"int ‸later", "fresh", "a macro pastes"},
		{"‸SLOW", "fresh", "part.cl:1 uses a 'SLOW'"},
		{"define ‸SIZE", "fresh", "a build option at run.py:1"},
		{"int ‸count", "fresh", "the launch comment"},
	} {
		_, refusal := c.rename(c.in("physics.cl", test.piece), test.name)
		expect(t, test.piece, refusal, test.why)
	}
	files["host.c"] = "typedef double real;\n#include \"include/particle.h\"\n" + files["host.c"]
	c = edit(t, files, "physics.cl")
	_, refusal := c.rename(c.in("physics.cl", "p.‸mass"), "fresh")
	expect(t, "a shared header", refusal, "the host host.c includes include/particle.h too")
}
