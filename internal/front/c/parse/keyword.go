package parse

import "github.com/cllint/cllint/internal/front/c/token"

type keyword uint8

// The keywords, with their variant spellings folded. Those from kwConst follow the
// order of ast.Quals, and those from kwStatic that of ast.Specs.
const (
	_ keyword = iota
	kwVoid
	kwChar
	kwShort
	kwInt
	kwLong
	kwInt64
	kwInt128
	kwFloat
	kwDouble
	kwSigned
	kwUnsigned
	kwComplex
	kwBool
	kwStruct
	kwUnion
	kwClass
	kwEnum
	kwTypename
	kwTypeof
	kwDecltype
	kwAuto
	kwConst
	kwVolatile
	kwRestrict
	kwAtomic
	kwGlobal
	kwLocal
	kwConstant
	kwPrivate
	kwGenericSpace
	kwReadOnly
	kwWriteOnly
	kwReadWrite
	kwPipe
	kwStatic
	kwExtern
	kwRegister
	kwThreadLocal
	kwInline
	kwNoreturn
	kwKernel
	kwConstexpr
	kwVirtual
	kwExplicit
	kwFriend
	kwMutable
	kwTypedef
	kwAttribute
	kwDeclspec
	kwAlignas
	kwIgnored
	kwExtension
	kwIf
	kwElse
	kwSwitch
	kwCase
	kwDefault
	kwWhile
	kwDo
	kwFor
	kwBreak
	kwContinue
	kwGoto
	kwReturn
	kwAsm
	kwStaticAssert
	kwTry
	kwCatch
	kwThrow
	kwNew
	kwDelete
	kwOperator
	kwTemplate
	kwNamespace
	kwUsing
	kwAccess
	kwNoexcept
	kwCast
	kwSizeof
	kwAlignof
	kwGeneric
	kwAlternative
)

func (k keyword) isBasic() bool           { return kwVoid <= k && k <= kwBool }
func (k keyword) isQualifier() bool       { return kwConst <= k && k <= kwPipe }
func (k keyword) isStorage() bool         { return kwStatic <= k && k <= kwMutable }
func (k keyword) startsType() bool        { return kwVoid <= k && k <= kwPipe }
func (k keyword) startsDeclaration() bool { return kwVoid <= k && k <= kwIgnored }
func (k keyword) startsStatement() bool   { return kwIf <= k && k <= kwTry }

func keywordOf(word string, lang token.Lang, next *token.Token) keyword {
	if len(word) < 2 || word[0] < '_' { // no keyword starts with a capital
		return 0
	}
	k := commonKeyword(word)
	switch {
	case k == 0 && lang != token.OpenCL && isDialectQualifier(word):
		return kwIgnored
	case k != 0 || lang == token.C:
		return k
	case lang == token.CPP:
		return cppKeyword(word)
	case word == "pipe" && next.Kind == token.Ident: // before OpenCL 2.0 these two are names
		return kwPipe
	case word == "generic" && next.Kind == token.Ident:
		return kwGenericSpace
	}
	return openCLKeyword(word)
}

// isDialectQualifier knows the words of CUDA, HIP and Objective-C that change nothing for the host's OpenCL code.
func isDialectQualifier(word string) bool {
	switch word {
	case "__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__", "__forceinline__",
		"__block", "__weak", "__strong", "__unsafe_unretained", "__autoreleasing", "__bridge", "__bridge_transfer", "__bridge_retained":
		return true
	}
	return false
}

func commonKeyword(word string) keyword {
	switch word {
	case "void":
		return kwVoid
	case "char", "__int8":
		return kwChar
	case "short", "__int16":
		return kwShort
	case "int", "__int32":
		return kwInt
	case "long":
		return kwLong
	case "__int64":
		return kwInt64
	case "__int128":
		return kwInt128
	case "float":
		return kwFloat
	case "double":
		return kwDouble
	case "signed", "__signed", "__signed__":
		return kwSigned
	case "unsigned":
		return kwUnsigned
	case "_Complex", "__complex__":
		return kwComplex
	case "_Bool":
		return kwBool
	case "struct":
		return kwStruct
	case "union":
		return kwUnion
	case "enum":
		return kwEnum
	case "typeof", "__typeof", "__typeof__", "typeof_unqual":
		return kwTypeof
	case "auto", "__auto_type":
		return kwAuto
	case "const", "__const", "__const__":
		return kwConst
	case "volatile", "__volatile", "__volatile__":
		return kwVolatile
	case "restrict", "__restrict", "__restrict__":
		return kwRestrict
	case "_Atomic":
		return kwAtomic
	case "static":
		return kwStatic
	case "extern":
		return kwExtern
	case "register":
		return kwRegister
	case "_Thread_local", "__thread":
		return kwThreadLocal
	case "inline", "__inline", "__inline__", "__forceinline":
		return kwInline
	case "_Noreturn":
		return kwNoreturn
	case "typedef":
		return kwTypedef
	case "__attribute__", "__attribute":
		return kwAttribute
	case "__declspec":
		return kwDeclspec
	case "alignas", "_Alignas":
		return kwAlignas
	case "__cdecl", "__stdcall", "__fastcall", "_cdecl", "_stdcall", "__unaligned", "_Nullable", "_Nonnull":
		return kwIgnored
	case "__extension__":
		return kwExtension
	case "if":
		return kwIf
	case "else":
		return kwElse
	case "switch":
		return kwSwitch
	case "case":
		return kwCase
	case "default":
		return kwDefault
	case "while":
		return kwWhile
	case "do":
		return kwDo
	case "for":
		return kwFor
	case "break":
		return kwBreak
	case "continue":
		return kwContinue
	case "goto":
		return kwGoto
	case "return":
		return kwReturn
	case "asm", "__asm", "__asm__":
		return kwAsm
	case "static_assert", "_Static_assert":
		return kwStaticAssert
	case "sizeof":
		return kwSizeof
	case "alignof", "_Alignof", "__alignof", "__alignof__":
		return kwAlignof
	case "_Generic":
		return kwGeneric
	}
	return 0
}

func cppKeyword(word string) keyword {
	switch word {
	case "class":
		return kwClass
	case "typename":
		return kwTypename
	case "decltype":
		return kwDecltype
	case "thread_local":
		return kwThreadLocal
	case "constexpr", "consteval":
		return kwConstexpr
	case "virtual":
		return kwVirtual
	case "explicit":
		return kwExplicit
	case "friend":
		return kwFriend
	case "mutable":
		return kwMutable
	case "constinit":
		return kwIgnored
	case "try":
		return kwTry
	case "catch":
		return kwCatch
	case "throw":
		return kwThrow
	case "new":
		return kwNew
	case "delete":
		return kwDelete
	case "operator":
		return kwOperator
	case "template":
		return kwTemplate
	case "namespace":
		return kwNamespace
	case "using":
		return kwUsing
	case "public", "private", "protected":
		return kwAccess
	case "noexcept":
		return kwNoexcept
	case "static_cast", "dynamic_cast", "const_cast", "reinterpret_cast":
		return kwCast
	case "and", "or", "not", "not_eq", "xor", "bitand", "bitor", "compl":
		return kwAlternative
	}
	return 0
}

func openCLKeyword(word string) keyword {
	switch word {
	case "global", "__global":
		return kwGlobal
	case "local", "__local":
		return kwLocal
	case "constant", "__constant":
		return kwConstant
	case "private", "__private":
		return kwPrivate
	case "__generic":
		return kwGenericSpace
	case "read_only", "__read_only":
		return kwReadOnly
	case "write_only", "__write_only":
		return kwWriteOnly
	case "read_write", "__read_write":
		return kwReadWrite
	case "kernel", "__kernel":
		return kwKernel
	case "vec_step":
		return kwSizeof
	}
	return 0
}
