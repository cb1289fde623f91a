package app

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

func imageSizes(ctx *cl.Context, q *cl.CommandQueue) {
	img := image.NewRGBA(image.Rect(10, 0, 40, 20))
	pixels := floats(ctx, img.Bounds().Dx()*img.Rect.Dy())
	q.EnqueueReadBuffer(pixels, true, 0, img.Stride*20, unsafe.Pointer(&img.Pix[0]), nil)
	gray := image.NewGray(img.Bounds())
	q.EnqueueReadBuffer(pixels, true, 0, len(img.Pix), unsafe.Pointer(&gray.Pix[0]), nil) // want host-size "600 bytes"
}

func imageEncodedEarly(ctx *cl.Context, q *cl.CommandQueue, out io.Writer) {
	img, pixels := image.NewNRGBA(image.Rect(0, 0, 4, 4)), floats(ctx, 16)
	q.EnqueueReadBuffer(pixels, false, 0, len(img.Pix), unsafe.Pointer(&img.Pix[0]), nil)
	fmt.Println(img.Bounds())
	png.Encode(out, img) // want pending-transfer
}

func pixelOutsideTheImage(ctx *cl.Context, q *cl.CommandQueue) {
	img, pixels := image.NewRGBA(image.Rect(0, 0, 4, 4)), floats(ctx, 16)
	q.EnqueueReadBuffer(pixels, true, 0, len(img.Pix), unsafe.Pointer(&img.Pix[0]), nil)
	fmt.Println(img.At(100, 100))
}

func sortedInPlace(ctx *cl.Context, q *cl.CommandQueue) {
	first, second := floats(ctx, 4), floats(ctx, 4)
	a, _, _ := q.EnqueueMapBuffer(first, true, cl.MapFlagRead, 0, 16, nil)
	b, _, _ := q.EnqueueMapBuffer(second, true, cl.MapFlagRead, 0, 16, nil)
	kept, view := slices.Clone(a.ByteSlice()), b.ByteSlice()
	slices.Sort(kept)
	slices.Sort(a.ByteSlice())                                         // want map-access
	sort.Slice(view, func(i, j int) bool { return view[i] < view[j] }) // want map-access
	q.EnqueueUnmapMemObject(first, a, nil)
	q.EnqueueUnmapMemObject(second, b, nil)
	fmt.Println(slices.Max(kept))
}

func usedWhilePending(ctx *cl.Context, q *cl.CommandQueue) {
	data, in, out := floats(ctx, 4), make([]byte, 16), make([]byte, 16)
	q.EnqueueWriteBuffer(data, false, 0, 16, unsafe.Pointer(&in[0]), nil)
	q.EnqueueReadBuffer(data, false, 0, 16, unsafe.Pointer(&out[0]), nil)
	fmt.Println(sha256.Sum256(in))
	rand.Read(in)                   // want pending-transfer
	fmt.Println(sha256.Sum256(out)) // want pending-transfer
	q.Finish()
}

func measured(ctx *cl.Context, q *cl.CommandQueue) {
	data, wide := floats(ctx, 4), make([]float64, 4)
	q.EnqueueReadBuffer(data, true, 0, binary.Size(wide), unsafe.Pointer(&wide[0]), nil) // want buffer-range "32 bytes"
	size := 5 * int(reflect.TypeOf(wide).Elem().Size())
	q.EnqueueReadBuffer(floats(ctx, 100), true, 0, size, unsafe.Pointer(&make([]byte, 8)[0]), nil) // want host-size "40 bytes"
}

func ceiling(ctx *cl.Context, q *cl.CommandQueue) {
	n, k := 100, build(ctx, "__kernel void all(__global float *v) { v[get_global_id(0)] = 0; }", "all") // want kernel-bounds "v[100]"
	data := floats(ctx, n)
	defer data.Release()
	k.SetArgs(data)
	q.EnqueueNDRangeKernel(k, nil, []int{int(math.Ceil(float64(n)/64)) * 64}, []int{64}, nil)
}

func kernelsOf(ctx *cl.Context, source string) *cl.Program {
	program := must(ctx.CreateProgramWithSource([]string{source}))
	program.BuildProgram(nil, "")
	return program
}

func built(ctx *cl.Context) {
	var text strings.Builder
	text.WriteString("__kernel void first() {}")
	text.WriteByte('\n')
	fmt.Fprintf(&text, "__kernel void number%d() {}", 2)
	program := kernelsOf(ctx, text.String())
	program.CreateKernel("first")
	program.CreateKernel("number2")
	program.CreateKernel("number3") // want kernel-name
}

func addKernel(w io.Writer) { fmt.Fprintln(w, "__kernel void added() {}") }

func builtThroughAWriter(ctx *cl.Context) {
	var text bytes.Buffer
	text.WriteString("__kernel void first() {}\n")
	addKernel(&text)
	kernelsOf(ctx, text.String()).CreateKernel("added")
}

func filledIn(ctx *cl.Context) {
	program := kernelsOf(ctx, strings.ReplaceAll("__kernel void aN() {} __kernel void bN() {}", "N", strconv.Itoa(4)))
	program.CreateKernel("b4")
	program.CreateKernel("aN") // want kernel-name
}

func opened(ctx *cl.Context) {
	file := must(os.Open("kernels/listed.cl"))
	defer file.Close()
	kernelsOf(ctx, string(must(io.ReadAll(file)))).CreateKernel("lsited") // want kernel-name
}

type finalized struct {
	mem  *cl.MemObject
	size int
}

func sizeOutlivesSetFinalizer(ctx *cl.Context, q *cl.CommandQueue) {
	b := &finalized{floats(ctx, 4), 16}
	runtime.SetFinalizer(b, func(b *finalized) { b.mem.Release() })
	q.EnqueueReadBuffer(b.mem, true, 0, b.size, unsafe.Pointer(&make([]byte, 4)[0]), nil) // want host-size
}

func uploadAndWait(q *cl.CommandQueue, data *cl.MemObject, values []float32) {
	q.EnqueueWriteBufferFloat32(data, false, 0, values, nil)
	q.Finish()
}

func aParameterKeepsItsData(ctx *cl.Context, q *cl.CommandQueue) {
	uploadAndWait(q, floats(ctx, 4), make([]float32, 4))
}

func decodedAfterUnmap(ctx *cl.Context, q *cl.CommandQueue) {
	data, values := floats(ctx, 4), make([]float32, 4)
	mapped, _, _ := q.EnqueueMapBuffer(data, true, cl.MapFlagRead, 0, 16, nil)
	reader := bytes.NewReader(mapped.ByteSlice())
	q.EnqueueUnmapMemObject(data, mapped, nil)
	binary.Read(reader, binary.LittleEndian, values) // want use-after-unmap
}

func decodedInTime(ctx *cl.Context, q *cl.CommandQueue) {
	data, values := floats(ctx, 4), make([]float32, 4)
	mapped, _, _ := q.EnqueueMapBuffer(data, true, cl.MapFlagRead, 0, 16, nil)
	reader, copied := bytes.NewReader(mapped.ByteSlice()), bytes.NewReader(bytes.Clone(mapped.ByteSlice()))
	binary.Read(reader, binary.LittleEndian, values)
	q.EnqueueUnmapMemObject(data, mapped, nil)
	io.ReadAll(reader)
	binary.Read(copied, binary.LittleEndian, values)
	io.ReadAll(bytes.NewReader(make([]byte, 0)))
}

func readerMadeEarly(ctx *cl.Context, q *cl.CommandQueue, out io.Writer) {
	data, first, second := floats(ctx, 4), make([]byte, 16), make([]byte, 16)
	q.EnqueueReadBuffer(data, false, 0, 16, unsafe.Pointer(&first[0]), nil)
	waiting := bytes.NewReader(first)
	q.Finish()
	io.Copy(out, waiting)
	q.EnqueueReadBuffer(data, false, 0, 16, unsafe.Pointer(&second[0]), nil)
	io.Copy(out, bytes.NewReader(second)) // want pending-transfer
}

func madeOnce(ctx *cl.Context, q *cl.CommandQueue) {
	buffer := sync.OnceValues(func() (*cl.MemObject, error) { return ctx.CreateEmptyBuffer(cl.MemReadWrite, 16) })
	q.EnqueueWriteBufferFloat32(must(buffer()), true, 0, make([]float32, 4), nil)
	q.EnqueueReadBufferFloat32(must(buffer()), true, 0, make([]float32, 4), nil)
	q.EnqueueReadBufferFloat32(must(buffer()), true, 0, make([]float32, 5), nil) // want buffer-range
}

func structMadeOnce(ctx *cl.Context, q *cl.CommandQueue) {
	state := sync.OnceValue(func() finalized { return finalized{floats(ctx, 4), 16} })
	release := sync.OnceFunc(func() { state().mem.Release() })
	q.EnqueueReadBuffer(state().mem, true, 0, state().size, unsafe.Pointer(&make([]byte, 4)[0]), nil) // want host-size
	release()
	q.EnqueueReadBufferFloat32(state().mem, true, 0, make([]float32, 4), nil) // want use-after-release
}
