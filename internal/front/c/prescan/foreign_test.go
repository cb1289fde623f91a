package prescan

import "testing"

func TestFirstUse(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       int32
	}{
		{"a.py", "import os\ntry:\n    from pyopencl.array import Array", 3},
		{"a.py", "lib = ctypes.CDLL('libOpenCL.so')", 1},
		{"a.py", "x = 1\nlib.clFinish(q)", 2},
		{"a.py", "src = '''\n__kernel void k(void) {}\n'''", 2},
		{"a.py", "from backends import opencl\nimport opencl_tests\nwith opencl as x: pass\nuse = 'OpenCL'", 0},
		{"tool", "#!/usr/bin/env python3\nimport pyopencl", 2},
		{"a.rs", "fn f<'a>(x: &'a str) {\n  let q = ocl::ProQue::builder();", 2},
		{"a.rs", "/* use ocl;\nuse ocl; */ use std::io;", 0},
		{"A.java", "import static org.jocl.CL.*;", 1},
		{"A.java", "import org.eclipse.ocl.OCL;", 0},
		{"a.cs", "using Silk.NET.OpenCL;", 1},
		{"a.cs", "[DllImport(\"OpenCL.dll\")]", 1},
		{"a.jl", "using OpenCL, pocl_jll", 1},
		{"a.F90", "! use cl\nUSE clfortran", 2},
		{"a.f90", "err = CLFINISH(queue)", 1},
		{"a.js", "const cl = require('node-opencl');", 1},
		{"a.js", "const { text } = require('./js/opencl');", 0},
		{"a.rb", "require 'opencl_ruby_ffi'", 1},
		{"a.d", "a.o: a.c /usr/include/CL/opencl.h", 0},
	} {
		if got := LanguageOf(test.path, test.text).FirstUse(test.text); got != test.want {
			t.Errorf("%s, %q: line %d, want %d", test.path, test.text, got, test.want)
		}
	}
}
