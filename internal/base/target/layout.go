package target

// Wrap returns what remains of n in an integer of so many bytes, sign- or zero-extended to 64 bits.
func Wrap(n, size int64, unsigned bool) int64 {
	spare := max(64-8*size, 0)
	if unsigned {
		return int64(uint64(n) << spare >> spare)
	}
	return n << spare >> spare
}

// MemberAlign returns the alignment of a member of a record, in C and OpenCL C alike. The
// alignment that an attribute asks for, and the limit of a #pragma pack, are 0 if there is none.
func MemberAlign(natural int64, packed bool, asked, pack int64) int64 {
	if packed {
		natural = 1
	}
	align := max(natural, asked)
	if pack > 0 {
		return min(align, pack)
	}
	return align
}

// RoundUp returns the least multiple of step that is no less than n.
func RoundUp(n, step int64) int64 { return (n + step - 1) / step * step }
