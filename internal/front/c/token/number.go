package token

import (
	"errors"
	"strconv"
	"strings"
)

// A NumberValue is the meaning of a Number token.
type NumberValue struct {
	Int      uint64
	Float    float64
	IsFloat  bool
	Decimal  bool
	Unsigned bool
	Longs    int
	Suffix   string // of a float, or a user-defined one of an integer
}

// ParseNumber reads the text of a Number token.
func ParseNumber(text string) (NumberValue, bool) {
	text = strings.ReplaceAll(text, "'", "")
	base, start := 10, 0
	if len(text) > 2 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			base, start = 16, 2
		case 'b':
			base, start = 2, 2
		}
	}
	end := skipDigits(text, start, base)
	if end < len(text) && (text[end] == '.' || text[end]|0x20 == exponentLetter(base)) {
		return parseFloat(text, end, base)
	}
	if base == 10 && text[0] == '0' && end > 1 {
		base = 8
	}
	value, err := strconv.ParseUint(text[start:end], base, 64)
	number := NumberValue{Int: value, Decimal: base == 10}
	switch suffix := strings.ToLower(text[end:]); suffix {
	case "", "u", "l", "ul", "lu", "ll", "ull", "llu":
		number.Unsigned, number.Longs = strings.Contains(suffix, "u"), strings.Count(suffix, "l")
	case "z", "uz", "zu", "i64", "ui64":
		number.Unsigned, number.Longs = strings.Contains(suffix, "u"), 2
	default:
		number.Suffix = text[end:]
	}
	return number, err == nil
}

func exponentLetter(base int) byte {
	if base == 16 {
		return 'p'
	}
	return 'e'
}

func skipDigits(text string, n, base int) int {
	for n < len(text) && (isDigit(text[n]) || base == 16 && text[n]|0x20-'a' < 6) {
		n++
	}
	return n
}

func parseFloat(text string, end, base int) (NumberValue, bool) {
	if text[end] == '.' {
		end = skipDigits(text, end+1, base)
	}
	if end < len(text) && text[end]|0x20 == exponentLetter(base) {
		end++
		if end < len(text) && (text[end] == '+' || text[end] == '-') {
			end++
		}
		end = skipDigits(text, end, 10)
	}
	bits := 64
	if suffix := text[end:]; suffix == "f" || suffix == "F" { // by way of a double it would be rounded twice
		bits = 32
	}
	value, err := strconv.ParseFloat(text[:end], bits)
	return NumberValue{Float: value, IsFloat: true, Suffix: text[end:]}, err == nil || errors.Is(err, strconv.ErrRange)
}
