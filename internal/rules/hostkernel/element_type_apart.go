package hostkernel

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/model"
)

// In an application, one function fills a buffer and another launches with it, and no path that is
// followed has both. Such a buffer is known by the call that creates it.

func noteHostView(c *model.Context, o *model.Object, view hostView) {
	const maxPerRoute = 4
	if o.Made == nil && len(o.Origins) == 0 || view.site == nil || view.zeroes {
		return
	}
	hosts, route := remembered(c).hosts, view.site.Route()
	if len(hosts[route]) < maxPerRoute && !slices.ContainsFunc(hosts[route], func(v viewOf[hostView]) bool { return v.buffer == o }) {
		hosts[route] = append(hosts[route], viewOf[hostView]{o, view})
	}
}

func noteKernelView(c *model.Context, o *model.Object, view kernelView) {
	if len(o.Origins) == 1 {
		remembered(c).kernels[[2]any{creationOf(o.Origins[0].Calls), view.param.Span}] = viewOf[kernelView]{o, view}
	}
}

// compareApart reports a kernel whose type for a buffer suits none that the host has for it. A buffer
// that another kernel takes as the host does may well be used for two things in turn.
func compareApart(c *model.Context) {
	all := remembered(c)
	hosts := slices.SortedFunc(slices.Values(slices.Concat(slices.Collect(maps.Values(all.hosts))...)), func(a, b viewOf[hostView]) int {
		return source.Compare(a.view.site.Span, b.view.site.Span)
	})
	kernels := slices.SortedFunc(maps.Values(all.kernels), func(a, b viewOf[kernelView]) int {
		return cmp.Or(source.Compare(a.view.bound, b.view.bound), source.Compare(a.view.param.Span, b.view.param.Span))
	})
	for _, k := range kernels {
		own := slices.DeleteFunc(slices.Clone(hosts), func(h viewOf[hostView]) bool { return !k.buffer.MayShareCreation(h.buffer) })
		suited := func(other viewOf[kernelView]) bool {
			return k.buffer.MayShareCreation(other.buffer) && slices.ContainsFunc(own, func(h viewOf[hostView]) bool {
				return h.view.elem == nil || mismatch(h.view.elem, other.view.param.Type) == ""
			})
		}
		if len(own) > 0 && !slices.ContainsFunc(kernels, suited) {
			created := k.buffer.Origins[0].Place
			assumed := evidence.Assume(evidence.SameObject, created, "the host and the kernel use the one buffer that is created here")
			reportViews(c, k.buffer, created, own[0].view, k.view, assumed.With(k.view.kernel.Build.Assumed))
		}
	}
}
