package tree

import "math"

// IntValue returns the value of an integer constant expression. Like compilers, it
// looks through constant variables.
func IntValue(e Expr) (int64, bool) {
	t := e.Type()
	if !t.IsInteger() {
		return 0, false
	}
	switch e := e.(type) {
	case *IntLit:
		return e.Value, true
	case *Ref:
		v := e.Var
		if init, ok := v.Init.(*IntLit); ok && (v.Const || v.Space == Constant) && !v.Volatile {
			return init.Value, true
		}
	case *Convert:
		if f, ok := e.X.(*FloatLit); ok && t.Kind == Int && math.Abs(f.Value) < 1<<62 {
			return t.Wrap(int64(f.Value)), true
		}
		n, ok := IntValue(e.X)
		return t.Wrap(n), ok
	case *Unary:
		n, ok := IntValue(e.X)
		return ApplyUnary(e.Op, t, n), ok
	case *Binary:
		return binaryValue(e)
	case *Cond:
		if test, ok := IntValue(e.Test); ok && test != 0 {
			return IntValue(e.Then)
		} else if ok {
			return IntValue(e.Else)
		}
	}
	return 0, false
}

func binaryValue(e *Binary) (int64, bool) {
	x, ok := IntValue(e.X)
	if !ok || e.Op == Comma {
		return 0, false
	}
	if e.Op == LogAnd && x == 0 || e.Op == LogOr && x != 0 {
		return truth(x != 0), true
	}
	y, ok := IntValue(e.Y)
	if !ok {
		return 0, false
	}
	return Apply(e.Op, e.X.Type(), x, y)
}

// ApplyUnary computes Neg, Not or Complement in the scalar integer type t.
func ApplyUnary(op Op, t *Type, x int64) int64 {
	switch op {
	case Neg:
		return t.Wrap(-x)
	case Complement:
		return t.Wrap(^x)
	}
	return truth(x == 0)
}

// Apply computes x op y, where x has the scalar integer type t. It fails on division by zero.
func Apply(op Op, t *Type, x, y int64) (int64, bool) {
	switch op {
	case Add:
		x += y
	case Sub:
		x -= y
	case Mul:
		x *= y
	case Div, Rem:
		if y == 0 {
			return 0, false
		}
		x = divide(op, t.Unsigned, x, y)
	case Shl:
		x <<= uint64(y) & uint64(8*t.Size-1)
	case Shr:
		if count := uint64(y) & uint64(8*t.Size-1); t.Unsigned {
			x = int64(uint64(x) >> count)
		} else {
			x >>= count
		}
	case And:
		x &= y
	case Or:
		x |= y
	case Xor:
		x ^= y
	case Comma:
		return y, true
	default:
		return truth(holds(op, t.Unsigned, x, y)), true
	}
	return t.Wrap(x), true
}

func divide(op Op, unsigned bool, x, y int64) int64 {
	quotient := x / y
	if unsigned {
		quotient = int64(uint64(x) / uint64(y))
	}
	if op == Rem {
		return x - quotient*y
	}
	return quotient
}

func holds(op Op, unsigned bool, x, y int64) bool {
	less := x < y
	if unsigned {
		less = uint64(x) < uint64(y)
	}
	switch op {
	case Eq:
		return x == y
	case Ne:
		return x != y
	case Lt:
		return less
	case Le:
		return less || x == y
	case Gt:
		return !less && x != y
	case Ge:
		return !less
	case LogAnd:
		return x != 0 && y != 0
	}
	return x != 0 || y != 0
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// StripConversions returns an expression without the conversions and casts around it.
func StripConversions(x Expr) Expr {
	for {
		conversion, ok := x.(*Convert)
		if !ok {
			return x
		}
		x = conversion.X
	}
}

// IsNull reports whether an expression is the constant 0, converted to whatever type.
func IsNull(x Expr) bool {
	n, ok := IntValue(StripConversions(x))
	return ok && n == 0
}
