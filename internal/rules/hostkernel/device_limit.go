package hostkernel

import (
	"cmp"
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/device"
	"github.com/cllint/cllint/internal/opencl/model"
)

var deviceLimit = &model.Rule{
	Doc: rule.Doc{
		ID:      "device-limit",
		Level:   finding.Error,
		Summary: "the program asks for more than the device has",
		What: "Only with --device-profile: a work-group, local memory, a constant buffer, an allocation or an image is larger than " +
			"the device allows; or the program needs an extension or optional feature that it lacks, such as double, non-uniform " +
			"work-groups, shared virtual memory, pipes or the generic address space. If the profile lists several " +
			"devices, the rule reports what fits none of them. The profile portable is the least that the specification promises, and auto is this " +
			"machine's default device. Kernel code under an #if on the extension is left alone.",
		Why:      "The call or the build fails on that device, although the program works on the one that it was written on.",
		Spec:     "API 4.2, 5.2, 5.10",
		Language: rule.C,
		Bad:      groupExample("1024 * 1024"),
		Good:     groupExample("64"),

		Input:       rule.Source,
		ConfirmedBy: rule.Driver,
	},
}

// DeviceLimit returns the hooks of the rule device-limit, which without a profile has none.
func DeviceLimit(profile device.Profile) *model.Rule {
	return &model.Rule{
		Doc:     deviceLimit.Doc,
		Created: func(c *model.Context, o *model.Object) { checkObjectFits(c, profile.Beyond(c.Asked), o) },
		Launch:  func(c *model.Context, l *model.Launch) { checkLaunchFits(c, profile.Beyond(c.Asked), l) },
	}
}

func checkObjectFits(c *model.Context, profile device.Profile, o *model.Object) {
	if o.Made == nil || checkObjectFeatures(c, profile, o) || !o.Kind.IsMemory() || o.Parent != nil && o.Image == nil {
		return
	}
	if message := unfit(profile, func(d *device.Limits) string { return objectExcess(c, o, d) }); message != "" {
		c.Reject(o.Made, finding.Finding{Message: message, Created: o.Created()})
	}
}

// unfit returns what is wrong on the first device, if something is wrong on all.
func unfit(profile device.Profile, excess func(*device.Limits) string) string {
	first := ""
	for i, d := range profile {
		message := excess(&d)
		if message == "" {
			return ""
		}
		if i == 0 {
			first = message
		}
	}
	return first
}

// exceeds describes an amount that is certainly over a limit which the profile gives.
func exceeds(facts sym.Facts, d *device.Limits, amount sym.Expr, limit int64, format string, args ...any) string {
	if limit <= 0 || !facts.Holds(sym.Greater(amount, sym.Const(limit))) {
		return ""
	}
	what := fmt.Sprintf(format, append(args, facts.Resolve(amount))...)
	if d.Least {
		return fmt.Sprintf("%s, but a device need allow only %d", what, limit)
	}
	return fmt.Sprintf("%s, but '%s' allows %d", what, d.Name, limit)
}

// lacks returns the words before a feature that a device does not have.
func lacks(d *device.Limits) string {
	if d.Least {
		return "a device may lack"
	}
	return "'" + d.Name + "' lacks"
}

func objectExcess(c *model.Context, o *model.Object, d *device.Limits) string {
	message := ""
	if o.Image != nil {
		limits, sides := imageLimits(o.Image.Type, d)
		for i, side := range sides {
			message = cmp.Or(message, exceeds(c.Facts(), d, o.Image.Extent[i], limits[i], "%s "+side, o.Name()))
		}
	}
	return cmp.Or(message, exceeds(c.Facts(), d, o.Size.Expr, d.Allocation, "%s takes %s bytes in one allocation", o.Name()))
}

// imageLimits returns the largest extent of a type of image, and the words for each of its sides.
func imageLimits(imageType int64, d *device.Limits) (limits [3]int64, sides []string) {
	const wide, high, deep, layers = "is %s pixels wide", "is %s pixels high", "is %s pixels deep", "has %s layers"
	switch imageType {
	case clapi.CL_MEM_OBJECT_IMAGE1D:
		return [3]int64{d.Image2DWidth}, []string{wide}
	case clapi.CL_MEM_OBJECT_IMAGE1D_BUFFER:
		return [3]int64{d.ImageBuffer}, []string{wide}
	case clapi.CL_MEM_OBJECT_IMAGE1D_ARRAY:
		return [3]int64{d.Image2DWidth, d.ImageLayers}, []string{wide, layers}
	case clapi.CL_MEM_OBJECT_IMAGE2D:
		return [3]int64{d.Image2DWidth, d.Image2DHeight}, []string{wide, high}
	case clapi.CL_MEM_OBJECT_IMAGE2D_ARRAY:
		return [3]int64{d.Image2DWidth, d.Image2DHeight, d.ImageLayers}, []string{wide, high, layers}
	case clapi.CL_MEM_OBJECT_IMAGE3D:
		return d.Image3D, []string{wide, high, deep}
	}
	return limits, nil
}
