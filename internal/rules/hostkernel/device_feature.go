package hostkernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/device"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

func isFalse(flag *bool) bool { return flag != nil && !*flag }

func lacksBits(have *int64, want int64) bool { return have != nil && *have&want != want }

// missingFeature returns the optional feature of the API that an object needs and the device
// lacks, or "", and the query by which a program finds that out.
func missingFeature(c *model.Context, o *model.Object, d *device.Limits) (feature, query string) {
	const svm, outOfOrder = "CL_DEVICE_SVM_CAPABILITIES", clapi.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
	switch {
	case o.Kind == model.Image && isFalse(d.Images):
		return "image support", "CL_DEVICE_IMAGE_SUPPORT"
	case o.Image != nil && c.Holds(sym.Greater(o.Image.Levels, sym.Const(1))) && d.Lacks("cl_khr_mipmap_image"):
		return "cl_khr_mipmap_image", ""
	case o.Kind == model.Pipe && isFalse(d.Pipes):
		return "pipes", "CL_DEVICE_PIPE_SUPPORT"
	case o.Made.Name == "clCreateProgramWithIL" && isFalse(d.IL):
		return "an intermediate language", ""
	case o.Kind == model.SVM && lacksBits(d.SVM, clapi.CL_DEVICE_SVM_COARSE_GRAIN_BUFFER):
		return "shared virtual memory", svm
	case o.Kind == model.SVM && o.Has(clapi.CL_MEM_SVM_FINE_GRAIN_BUFFER) && lacksBits(d.SVM, clapi.CL_DEVICE_SVM_FINE_GRAIN_BUFFER):
		return "fine-grained shared virtual memory", svm
	case o.Kind == model.SVM && o.Has(clapi.CL_MEM_SVM_ATOMICS) && lacksBits(d.SVM, clapi.CL_DEVICE_SVM_ATOMICS):
		return "atomics on shared virtual memory", svm
	case o.Kind != model.Queue:
	case o.Has(clapi.CL_QUEUE_ON_DEVICE):
		if lacksBits(d.DeviceQueues, outOfOrder) {
			return "queues on the device", "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES"
		}
	case o.Has(outOfOrder) && lacksBits(d.HostQueues, outOfOrder):
		return "out-of-order execution", clapi.NameOf("cl_device_info", clapi.CL_DEVICE_QUEUE_ON_HOST_PROPERTIES)
	}
	return "", ""
}

// checkObjectFeatures reports whether an object needs a feature that no device has.
func checkObjectFeatures(c *model.Context, profile device.Profile, o *model.Object) bool {
	f := finding.Finding{Created: o.Created()}
	f.Message = unfit(profile, func(d *device.Limits) string {
		if feature, query := missingFeature(c, o, d); feature != "" && (query == "" || !c.Asked(query)) {
			return fmt.Sprintf("%s needs %s, which %s", o.Name(), feature, lacks(d))
		}
		return ""
	})
	if f.Message == "" {
		return false
	}
	// The path may have tested the device's version or extensions, and a queue is often tried again in order.
	f.Assumptions = c.UnknownTest(evidence.Condition, "no test on the way here keeps such a device out")
	if o.Kind == model.Queue {
		f.Assumptions = evidence.Assume(evidence.Intent, o.Created(), "the program does not try again without the property")
	}
	c.Reject(o.Made, f)
	return true
}

// unevenGroups describes a global size that is no multiple of the local size, on a device that needs one.
// The rule work-size reports that where the build options need one.
func unevenGroups(c *model.Context, l *model.Launch, d *device.Limits) string {
	if !isFalse(d.NonUniformGroups) || l.Op.Faulty || l.Op.Example != nil || c.Asked("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT") {
		return ""
	}
	for i, local := range l.Local {
		if global := l.Global[i]; !local.Is(0) && c.Holds(sym.NotEq(sym.Rem(global, local), sym.Const(0))) {
			return fmt.Sprintf("the global size %s is not a multiple of the local size %s, and %s non-uniform work-groups",
				c.Facts().Resolve(global), c.Facts().Resolve(local), lacks(d))
		}
	}
	return ""
}

// substitutes are the extensions that give the same built-ins as an extension or feature.
var substitutes = map[string][]string{
	"cl_khr_fp64":          {"cl_amd_fp64"},
	"__opencl_c_subgroups": {"cl_khr_subgroups", "cl_intel_subgroups"},
}

const imageFeature = "__opencl_c_images"

// missingExtension returns the first code of a launch's kernel that the device cannot build.
// A lack of images is reported where the launch's own image is made.
func missingExtension(l *launch.Launch, d *device.Limits) (launch.ExtensionUse, bool) {
	madeImage := slices.ContainsFunc(l.Args, func(arg launch.Arg) bool { return arg.Kind == launch.ImageArg && arg.Created.IsValid() })
	for _, use := range l.Kernel.Needs().Extensions {
		if use.Extension == imageFeature && madeImage {
			continue
		}
		has := func(name string) bool { return !d.Lacks(name) }
		if d.Lacks(use.Extension) && !slices.ContainsFunc(substitutes[use.Extension], has) {
			return use, true
		}
	}
	return launch.ExtensionUse{}, false
}

// mayBuildAnyway reports whether a kernel needs a feature that some drivers give under -cl-std=CL2.0 without listing it.
func mayBuildAnyway(options string, use launch.ExtensionUse) bool {
	return strings.HasPrefix(use.Extension, "__opencl_c_") && use.Extension != imageFeature && !strings.Contains(options, "-cl-std=CL3")
}
