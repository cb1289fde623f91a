package types

import (
	"strconv"
	"strings"
)

func (u *Universe) standard(name string) *Type {
	switch name {
	case "size_t", "uintptr_t", "SIZE_T", "gsize":
		return u.integer(u.ABI.Pointer.Size, true)
	case "ssize_t", "ptrdiff_t", "intptr_t", "streamsize", "gssize":
		return u.integer(u.ABI.Pointer.Size, false)
	case "intmax_t", "off64_t", "streamoff", "__int64":
		return u.integer(8, false)
	case "uintmax_t":
		return u.integer(8, true)
	case "off_t", "time_t", "clock_t", "suseconds_t", "glong":
		return u.Lookup("long")
	case "uint", "u_int", "GLuint", "GLenum", "UINT", "DWORD", "char32_t", "guint":
		return u.Lookup("unsigned int")
	case "ushort", "u_short", "GLushort", "WORD", "char16_t", "gushort":
		return u.Lookup("unsigned short")
	case "u_char", "GLubyte", "BYTE", "char8_t", "guchar":
		return u.Lookup("unsigned char")
	case "ulong", "u_long", "gulong":
		return u.Lookup("unsigned long")
	case "pid_t", "errno_t", "GLint", "GLsizei", "gint", "gboolean":
		return u.Int
	case "wchar_t":
		if u.ABI.OS == "windows" {
			return NewEnum(name, u.Lookup("unsigned short"))
		}
		return NewEnum(name, u.Int)
	case "GLfloat", "gfloat":
		return u.Float
	case "GLdouble", "gdouble":
		return u.Double
	case "gchar":
		return u.Char
	case "_Bool":
		return u.Bool
	case "va_list", "__builtin_va_list":
		return u.PointerTo(u.Char)
	case "pthread_t":
		return u.integer(u.ABI.Pointer.Size, true)
	case "pthread_mutex_t", "pthread_cond_t":
		// Their real sizes vary. Any lets the elements of an array of a thread's data be told apart.
		return ArrayOf(u.integer(u.ABI.Pointer.Size, true), 6)
	case "nullptr_t":
		return u.Null
	}
	return u.exactWidth(name)
}

// exactWidth returns int32_t and its kin, and GLib's gint32.
func (u *Universe) exactWidth(name string) *Type {
	if rest, isGLib := strings.CutPrefix(name, "g"); isGLib {
		name = rest + "_t"
	}
	rest, unsigned := strings.CutPrefix(name, "u")
	rest, isInt := strings.CutPrefix(rest, "int")
	rest, isTypedef := strings.CutSuffix(strings.TrimPrefix(rest, "_least"), "_t")
	if !isInt || !isTypedef {
		return nil
	}
	switch bits, _ := strconv.Atoi(rest); bits {
	case 8, 16, 32, 64:
		return u.integer(int64(bits/8), unsigned)
	}
	return nil
}
