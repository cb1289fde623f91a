package clapi

// PixelSize returns the bytes of one pixel of an image format, or 0 if the format is not known.
func PixelSize(order, dataType int64) int64 {
	switch dataType {
	case CL_UNORM_SHORT_565, CL_UNORM_SHORT_555:
		return 2
	case CL_UNORM_INT_101010, CL_UNORM_INT_101010_2:
		return 4
	case CL_SNORM_INT8, CL_UNORM_INT8, CL_SIGNED_INT8, CL_UNSIGNED_INT8:
		return channels(order)
	case CL_SNORM_INT16, CL_UNORM_INT16, CL_SIGNED_INT16, CL_UNSIGNED_INT16, CL_HALF_FLOAT:
		return 2 * channels(order)
	case CL_SIGNED_INT32, CL_UNSIGNED_INT32, CL_FLOAT:
		return 4 * channels(order)
	}
	return 0
}

// channels returns the number of channels of an order, padding included, or 0 if it is not known.
func channels(order int64) int64 {
	switch order {
	case CL_R, CL_A, CL_INTENSITY, CL_LUMINANCE, CL_DEPTH:
		return 1
	case CL_RG, CL_RA, CL_Rx:
		return 2
	case CL_RGB, CL_sRGB, CL_RGx:
		return 3
	case CL_RGBA, CL_BGRA, CL_ARGB, CL_ABGR, CL_RGBx, CL_sRGBA, CL_sBGRA, CL_sRGBx:
		return 4
	}
	return 0
}
