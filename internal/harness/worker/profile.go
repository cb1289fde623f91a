package worker

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// DefaultProfile describes the default device as clinfo --json would. It asks only once, since an editor checks again and again.
var DefaultProfile = sync.OnceValues(func() (string, error) {
	ctx, c := context.Background(), &Client{Timeout: 30 * time.Second}
	defer c.Close()
	if _, err := c.Use(ctx, ""); err != nil {
		return "", err
	}
	answer, err := c.ask(ctx, request{Profile: true})
	return string(answer.Output), err
})

// profile leaves out the queries that the device does not know.
func (s *server) profile() ([]byte, error) {
	answers := map[string]any{}
	ask := func(decode func([]byte) any, names ...string) {
		for _, name := range names {
			query := clapi.LookupConstant("CL_DEVICE_" + name).Value
			if data := s.query("clGetDeviceInfo", s.device.handle, query); data != nil {
				answers["CL_DEVICE_"+name] = decode(data)
			}
		}
	}
	ask(func(data []byte) any { return plainText(data) }, "NAME", "VERSION", "EXTENSIONS", "IL_VERSION")
	ask(func(data []byte) any { return number(data) }, "MAX_WORK_GROUP_SIZE", "LOCAL_MEM_SIZE", "MAX_MEM_ALLOC_SIZE",
		"MAX_CONSTANT_BUFFER_SIZE", "MAX_CONSTANT_ARGS", "IMAGE2D_MAX_WIDTH", "IMAGE2D_MAX_HEIGHT",
		"IMAGE3D_MAX_WIDTH", "IMAGE3D_MAX_HEIGHT", "IMAGE3D_MAX_DEPTH", "IMAGE_MAX_ARRAY_SIZE", "IMAGE_MAX_BUFFER_SIZE")
	ask(func(data []byte) any { return number(data) != 0 }, "IMAGE_SUPPORT", "PIPE_SUPPORT", "NON_UNIFORM_WORK_GROUP_SUPPORT")
	ask(func(data []byte) any { return map[string]uint64{"raw": number(data)} }, "SVM_CAPABILITIES", "QUEUE_ON_DEVICE_PROPERTIES", "QUEUE_ON_HOST_PROPERTIES")
	ask(sizeList, "MAX_WORK_ITEM_SIZES")
	ask(featureSet, "OPENCL_C_FEATURES")
	return json.Marshal(map[string]any{"devices": []any{map[string]any{"online": []any{answers}}}})
}

func plainText(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(bytes.TrimSpace(text))
}

func number(data []byte) uint64 {
	var word [8]byte
	copy(word[:], data)
	return binary.LittleEndian.Uint64(word[:])
}

func sizeList(data []byte) any {
	var sizes []uint64
	for size := range slices.Chunk(data, wordSize) {
		sizes = append(sizes, number(size))
	}
	return sizes
}

// featureSet reads an array of cl_name_version.
func featureSet(data []byte) any {
	const versionBytes, nameBytes = 4, 64
	features := map[string]bool{}
	for ; len(data) >= versionBytes+nameBytes; data = data[versionBytes+nameBytes:] {
		features[plainText(data[versionBytes:][:nameBytes])] = true
	}
	return features
}
