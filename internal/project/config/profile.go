package config

import "os"

// The device profiles that are no files.
const (
	PortableProfile = "portable"
	AutoProfile     = "auto"
)

// deviceProfile returns the profile that a name means, given the path that it would be. A file of that name comes first.
func deviceProfile(name, path string) (string, error) {
	info, err := os.Stat(path)
	if (name == PortableProfile || name == AutoProfile) && (err != nil || info.IsDir()) {
		return name, nil
	}
	return path, err
}

// ProfileFile returns the path of the device profile, or "" if that is no file.
func (c *Config) ProfileFile() string {
	if c.DeviceProfile == PortableProfile || c.DeviceProfile == AutoProfile {
		return ""
	}
	return c.DeviceProfile
}
