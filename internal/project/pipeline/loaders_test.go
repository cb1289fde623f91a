package pipeline

import (
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

// twice is a function that makes a buffer and releases it twice, through two callees.
func twice(makes, drops string) string {
	return "void f(cl_context c) { cl_mem b = " + makes + "(c, 0, 64, 0, 0); " + drops + "(b); " + drops + "(b); }\n"
}

func TestLoaders(t *testing.T) {
	const (
		typedefs = "typedef cl_mem (*make_t)(cl_context, cl_mem_flags, size_t, void *, cl_int *); typedef cl_int (*drop_t)(cl_mem);\n"
		table    = typedefs + "struct api { make_t make; drop_t drop, keep; }; extern struct api api;\n"
		include  = "#include \"api.h\"\n"
		fill     = `void load(void *h) { api.make = (make_t)dlsym(h, "clCreateBuffer"); api.drop = (drop_t)dlsym(h, "clReleaseMemObject");` +
			` api.keep = (drop_t)dlsym(h, "clRetainMemObject"); }` + "\n"
	)
	user := include + twice("api.make", "api.drop")
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"renamed": {files{"a.c": "#define clCreateBuffer p_clCreateBuffer\n#define clReleaseMemObject GET(__drop)\n#define GET(f) f\n" +
			twice("clCreateBuffer", "clReleaseMemObject")}, "a.c:4 3/3"},
		"renamed with arguments": {files{"a.c": "#define clReleaseMemObject(m) (table)->drop(m)\n#define DROP(m) clReleaseMemObject(m)\n" +
			twice("clCreateBuffer", "DROP")}, "a.c:3 2/2"},
		"members":                   {files{"api.h": table, "load.c": include + fill, "a.c": user}, "a.c:2 3/3"},
		"a member of the same type": {files{"api.h": table, "load.c": include + fill, "a.c": include + twice("api.make", "api.keep")}, "3/3"},
		"switched off":              {files{"api.h": table, "load.c": include + "#ifdef GPU\n" + fill + "#endif", "a.c": user}, "a.c:2 3/3"},
		"pasted names": {files{"a.cpp": typedefs + `static const char *kMake = "clCreateBuffer", kDrop[] = "clReleaseMemObject"; static make_t pMake; static drop_t pDrop;
			#define SYM(x) if (uv_dlsym(&lib, k##x, reinterpret_cast<void **>(&p##x))) throw 1;
			struct Lib { static void load() { SYM(Make) SYM(Drop) } static cl_int release(cl_mem m) { return pDrop(m); } };
			` + twice("(*pMake)", "Lib::release")}, "a.cpp:4 2/2"},
		"joined literals": {files{"api.h": table + "#define SYM(p, name) *(void **)(&api.p) = GetProcAddress(h, \"cl\" #name)",
			"load.c": include + "void load(void *h) { SYM(make, CreateBuffer); SYM(drop, ReleaseMemObject); }", "a.c": user}, "a.c:2 3/3"},
		"table of pairs": {files{"api.h": table, "a.c": user, "load.c": include +
			`struct { const char *name; void **to; } all[] = {{"clCreateBuffer", (void **)&api.make}, {"clReleaseMemObject", (void **)&api.drop}};
			void load(void *h) { for (int i = 0; i < 2; i++) *all[i].to = dlsym(h, all[i].name); }`}, "a.c:2 3/3"},
		"through a temporary": {files{"api.h": table, "a.c": user, "load.c": include +
			`void load(void *h) { void *p = dlsym(h, "clCreateBuffer"); api.make = (make_t)p; p = dlsym(h, "clReleaseMemObject"); api.drop = p; }`}, "a.c:2 3/3"},
		"constructor": {files{"a.cpp": typedefs + `struct Api { make_t make; drop_t drop;
			Api(Lib &l) : make((make_t)l.find("clCreateBuffer")), drop(l.find<drop_t>("clReleaseMemObject")) {} }; extern Api *api;
			` + twice("api->make", "api->drop")}, "a.cpp:4 3/3"},
		"by reference": {files{"a.cpp": table + `void load() { bind(api.make, "clCreateBuffer"); bind(api.drop, "clReleaseMemObject"); }
			` + twice("api.make", "api.drop")}, "a.cpp:4 3/3"},
		"locals of one name": {files{"a.cpp": typedefs +
			`cl_int keep(cl_mem m) { static auto fn = (drop_t)dlsym(lib, "clRetainMemObject"); return fn(m); }
			cl_int drop(cl_mem m) { static drop_t fn; if (!fn) fn = (drop_t)dlsym(lib, "clReleaseMemObject"); return fn(m); }
			void g(cl_context c) { ` + create + " keep(b); drop(b); " + release + "\n" + release + " }"}, "a.cpp:5 5/5"},
		"no headers": {files{"a.c": `void *(*make)(void *, unsigned long, size_t, void *, int *); int (*drop)(void *);
			void load(void *h) { make = dlsym(h, "clCreateBuffer"); drop = dlsym(h, "clReleaseMemObject"); }
			void f(void *c) { void *b = make(c, 0, 64, 0, 0); drop(b); drop(b); }`}, "a.c:3 3/3"},
		"declared types": {files{"api.h": "using make_t = decltype(&clCreateBuffer); struct Api { make_t make; clReleaseMemObject_fn drop; }; extern Api api;",
			"a.cpp": user}, "a.cpp:2 3/3"},
		"assigned":                          {files{"api.h": table, "load.c": include + "struct api api = {.make = clCreateBuffer, .drop = &clReleaseMemObject};", "a.c": user}, "a.c:2 3/3"},
		"a type that only one function has": {files{"a.c": table + twice("api.make", "clReleaseMemObject")}, "a.c:3 3/3"},
		"std::function": {files{"a.cpp": `std::function<cl_int(cl_mem)> drop; void load(void *h) { drop = (cl_int (*)(cl_mem))dlsym(h, "clReleaseMemObject"); }
			` + twice("clCreateBuffer", "drop")}, "a.cpp:2 3/3"},
		"called at once": {files{"a.c": `int main(void) { return ((int (*)(void *))dlsym(dlopen("libOpenCL.so", 1), "clFinish"))(0); }`}, "1/1"},
		"passed to a template": {files{"a.cpp": "template <class F> void call(F f, cl_mem m) { f(m); }\n" +
			"void g(cl_mem m) { call(clReleaseMemObject, m); call(clReleaseMemObject, m); }"}, "a.cpp:1 1/1"},
		"pasted calls": {files{"api.h": "#define CL(name) cl##name", "a.c": include + twice("CL(CreateBuffer)", "CL(ReleaseMemObject)")}, "a.c:2 3/3"},
		"names in an array": {files{"a.c": `const char *names[] = {"clFlush", "clFinish"}; void *all[2];
			void load(void *h) { for (int i = 0; i < 2; i++) all[i] = dlsym(h, names[i]); }
			void f(void *q) { ((int (*)(void *))all[1])(q); }`, "b.c": dropper}, "1/1 gap:a.c"},
		"names to print": {files{"a.c": `const char *names[] = {"clFlush", "clFinish"};
			void f(cl_mem b, int (*done)(int)) { int e = check(` + "clReleaseMemObject(b)" + `, "clReleaseMemObject"); done(e); done(e); }`}, "1/1"},
		"a member of another struct": {files{"api.h": table, "load.c": include + fill, "a.c": user,
			"b.c": "struct pool { void (*drop)(cl_mem); }; void g(struct pool *p, cl_mem m) { p->drop(m); p->drop(m); }"}, "a.c:2 3/5 gap:b.c"},
		"members of one name": {files{"a.c": "struct own { cl_int (*done)(cl_mem); }; struct listener { cl_int (*done)(cl_mem); }; struct listener *l;\n" +
			"void own(struct own *o) { o->done = clReleaseMemObject; }\n" + twice("clCreateBuffer", "l->done")}, "1/1"},
		"a namesake": {files{"api.h": table, "load.c": include + fill, "a.c": user,
			"b.c": "void g(struct list *l, void *p) { l->drop(p); l->drop(p); }"}, "a.c:2 3/3"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testtree.New(t, test.files)
			if result := run(t, dir, Options{}); summary(dir, result) != test.want {
				t.Errorf("got %q, want %q\n%v", summary(dir, result), test.want, result.Coverage.Gaps)
			}
		})
	}
}
