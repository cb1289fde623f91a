package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/device"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/workspace"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/rules/hostkernel"
)

// loadProfile returns the limits of the devices that the settings name, if any.
func loadProfile(ws *workspace.Workspace, askDevice func() (string, error)) (device.Profile, error) {
	name := ws.Config.DeviceProfile
	var text string
	var err error
	switch name {
	case "":
		return nil, nil
	case config.PortableProfile:
		return device.Portable(), nil
	case config.AutoProfile:
		if askDevice == nil {
			reason := "no limits were checked, since only the cllint command and its language server ask the device for the profile 'auto'"
			ws.AddGaps(workspace.FileGap(cmp.Or(ws.Config.Path, ws.Root), finding.NoDevice, reason))
			return nil, nil
		}
		if text, err = askDevice(); err != nil {
			return nil, fmt.Errorf("the device profile 'auto': %w", err)
		}
	default:
		if text, err = ws.Files.Read(name); err != nil {
			return nil, err
		}
	}
	profile, err := device.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return profile, nil
}

// rulesFor returns the given rules, or else all, with the one about a device's limits if there is a profile.
func rulesFor(profile device.Profile, hooks []*model.Rule) []*model.Rule {
	if hooks == nil {
		hooks = rules.Hooks()
	}
	if profile == nil {
		return hooks
	}
	return append(slices.Clip(hooks), hostkernel.DeviceLimit(profile))
}
