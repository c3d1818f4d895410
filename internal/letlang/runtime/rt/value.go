// Package rt is the runtime of compiled Letlang programs: values, operators,
// classes, calls, effects and processes. A file's name starts with its part: value, number, table
// (for collections), class, call, process, program, or prim (for those primitives of the standard
// library that need the runtime's insides; the others are in ../lib).
//
// The checker evaluates constants with the same code: whatever takes no [Context] works without a running program.
package rt

import "unsafe"

// A Value is any Letlang value. It is immutable, and two words wide, so a
// float, boolean, short string or atom needs no allocation. The zero Value is the
// number 0. Compare values with [Equal], never with ==.
//
// Accessors such as [Value.Text] and [Value.Item] do not test the kind, and
// must be used only on a value that is known to have it.
type Value struct {
	ptr unsafe.Pointer
	// bits is a float's IEEE 754 form. All other values hide in NaNs that
	// arithmetic never yields: 16 ones, 8 bits of Kind and 40 of length.
	bits uint64
}

// A Kind is the representation of a [Value].
type Kind uint8

// The kinds of values, in the order in which they sort. A record is what Letlang calls a named tuple.
const (
	NumberKind Kind = iota
	BoolKind
	StringKind
	AtomKind
	TupleKind
	RecordKind
	ListKind
	PidKind
	IOCapKind
	FuncKind
	MapKind
	SetKind
	VectorKind
	HeapKind
	classKind  // a type argument on its way to an Entry
	absentKind // the lack of a value
)

const (
	lengthBits = 40
	lengthMask = 1<<lengthBits - 1
	tagged     = uint64(0xFFFF) << 48

	boolTag   = tagged | uint64(BoolKind)<<lengthBits
	stringTag = tagged | uint64(StringKind)<<lengthBits
	atomTag   = tagged | uint64(AtomKind)<<lengthBits
	tupleTag  = tagged | uint64(TupleKind)<<lengthBits
	recordTag = tagged | uint64(RecordKind)<<lengthBits
	listTag   = tagged | uint64(ListKind)<<lengthBits
	pidTag    = tagged | uint64(PidKind)<<lengthBits
	iocapTag  = tagged | uint64(IOCapKind)<<lengthBits
	funcTag   = tagged | uint64(FuncKind)<<lengthBits
	mapTag    = tagged | uint64(MapKind)<<lengthBits
	heapTag   = tagged | uint64(HeapKind)<<lengthBits
	classTag  = tagged | uint64(classKind)<<lengthBits
	absentTag = tagged | uint64(absentKind)<<lengthBits
)

func tagOf(kind Kind) uint64 { return tagged | uint64(kind)<<lengthBits }

// Bool returns b as a value.
func Bool(b bool) Value {
	if b {
		return Value{bits: boolTag | 1}
	}
	return Value{bits: boolTag}
}

// Atom returns the atom with a name, which is given without its `@`.
func Atom(name string) Value {
	return Value{unsafe.Pointer(unsafe.StringData(name)), atomTag | uint64(len(name))}
}

// OK returns `@ok`.
func OK() Value { return Atom("ok") }

// Kind returns the kind of v.
func (v Value) Kind() Kind {
	if v.isFloat() {
		return NumberKind
	}
	return Kind(v.bits >> lengthBits)
}

// IsNumber reports whether v is in the class `number`.
func (v Value) IsNumber() bool { return v.bits < boolTag }

// IsBool reports whether v is in the class `bool`.
func (v Value) IsBool() bool { return v.bits&^1 == boolTag }

// IsTrue reports whether v, of any kind, is `true`.
func (v Value) IsTrue() bool { return v.bits == boolTag|1 }

// IsString reports whether v is in the class `string`.
func (v Value) IsString() bool { return v.bits>>lengthBits == stringTag>>lengthBits }

// Is reports whether v is of a kind other than that of numbers.
func (v Value) Is(kind Kind) bool { return v.bits>>lengthBits == tagOf(kind)>>lengthBits }

// EqualsString reports whether v, of any kind, is the string s.
func (v Value) EqualsString(s string) bool {
	return v.bits == stringTag|uint64(len(s)) && v.Text() == s
}

// EqualsAtom reports whether v, of any kind, is the atom with that name.
func (v Value) EqualsAtom(name string) bool {
	return v.bits == atomTag|uint64(len(name)) && unsafe.String((*byte)(v.ptr), len(name)) == name
}
