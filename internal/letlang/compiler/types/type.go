// Package types describes sets of Letlang values, and compares them.
//
// One representation serves the classes that a program declares and the types
// that are inferred for its expressions. A [Table] interns them, so types of
// the same structure are the same pointer.
//
// Membership can depend on a class's clauses, which are never run here. So the
// relations err on one side only: [Table.Within] and [Table.Disjoint] answer
// true when that is certain, and false when it is wrong or unknown.
package types

import (
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A Kind says how a type is built, and so which of its methods apply.
type Kind uint8

// A declared class is never a KindCons or an open tuple, and its named tuples
// are all open. In a program without errors it holds no KindUnknown.
const (
	KindNever   Kind = iota // no value: the type of `throw`
	KindTerm                // every value
	KindUnknown             // some set of values, of which nothing is known
	KindBool
	KindAtom
	KindNumber
	KindInt
	KindString
	KindPid
	KindIocap
	KindBoolConst    // True or False
	KindNumberConst  // the numbers equal to Number, so 0 also holds -0
	KindStringConst  // Text
	KindAtomConst    // Text
	KindList         // lists of Elem, of any length
	KindCons         // lists with a Head and a Tail
	KindTuple        // Parts, and more if Open
	KindRecord       // named tuples with Fields, and more if Open
	KindFunc         // functions with as many parameters as Params; Result is only declared
	KindUnion        // any of Parts
	KindIntersection // all of Parts
	KindNot          // all but Elem
	KindClass        // Class, with Parts as its type arguments
	KindParam        // the type parameter at Index, which is named Text
)

// A Type is a set of values.
type Type struct {
	id   ID
	next ID // in its bucket of the table, or 0
	hash uint32
	bounds
	size  uint16 // nodes in the type as a tree, up to maxSize
	kind  Kind
	flags flags

	parts []*Type
	text  string
	num   float64 // a constant's value, or a parameter's index
	class *Class
	base  *Type // a class's base with its arguments put in, once needed
}

// An ID is a type's small, dense number in its table. It is never 0.
type ID uint32

type flags uint8

const (
	open       flags = 1 << iota // a container that may have further items
	generic                      // mentions a type parameter
	hasUnknown                   // mentions Unknown, so is not even within itself
)

// The built-in types, which all tables share.
var (
	Never   = &Type{id: 1, size: 1, kind: KindNever}
	Term    = &Type{id: 2, size: 1, kind: KindTerm, bounds: bounds{anySort, anySort}}
	Unknown = &Type{id: 3, size: 1, kind: KindUnknown, bounds: bounds{may: anySort}, flags: hasUnknown}
	Int     = &Type{id: 4, size: 1, kind: KindInt, bounds: bounds{ints, ints}}
	Number  = &Type{id: 5, size: 1, kind: KindNumber, bounds: bounds{numbers, numbers}}
	String  = &Type{id: 6, size: 1, kind: KindString, bounds: bounds{texts, texts}}
	Bool    = &Type{id: 7, size: 1, kind: KindBool, bounds: bounds{bools, bools}}
	True    = &Type{id: 8, size: 1, kind: KindBoolConst, bounds: bounds{trues, trues}}
	False   = &Type{id: 9, size: 1, kind: KindBoolConst, bounds: bounds{falses, falses}}
	Atom    = &Type{id: 10, size: 1, kind: KindAtom, bounds: bounds{atoms, atoms}}
	Pid     = &Type{id: 11, size: 1, kind: KindPid, bounds: bounds{pids, pids}}
	Iocap   = &Type{id: 12, size: 1, kind: KindIocap, bounds: bounds{iocaps, iocaps}}

	// AnyList is list<term>, and EmptyList is the list of Never.
	AnyList   = &Type{id: 13, size: 2, kind: KindList, bounds: bounds{lists, lists}, parts: []*Type{Term}}
	EmptyList = &Type{id: 14, size: 2, kind: KindList, bounds: bounds{nils, nils}, parts: []*Type{Never}}
)

// ID returns the number by which [Table.ByID] finds t.
func (t *Type) ID() ID { return t.id }

// Kind returns how t is built.
func (t *Type) Kind() Kind { return t.kind }

// IsConst reports whether t is the class of one literal.
func (t *Type) IsConst() bool { return KindBoolConst <= t.kind && t.kind <= KindAtomConst }

// Generic reports whether t mentions a type parameter.
func (t *Type) Generic() bool { return t.flags&generic != 0 }

// Open reports whether a tuple or a named tuple may have more than t lists.
func (t *Type) Open() bool { return t.flags&open != 0 }

// Number returns the value of a number constant.
func (t *Type) Number() rt.Value {
	if t.text != "" { // the digits of an int that num only approximates
		return rt.Literal(t.text)
	}
	return rt.Number(t.num)
}

// Text returns the text of a string or an atom, or a type parameter's name.
func (t *Type) Text() string { return t.text }

// Index returns the place of a type parameter in its declaration, from 0.
func (t *Type) Index() int { return int(t.num) }

// Class returns the declared class of which t is an instance.
func (t *Type) Class() *Class { return t.class }

// Parts returns a tuple's items, the members of a union or an intersection, or
// all of a class's type arguments. The caller must not change them.
func (t *Type) Parts() []*Type { return t.parts }

// Elem returns a list's element type, or what a negation leaves out.
func (t *Type) Elem() *Type { return t.parts[0] }

// Head returns the type of a cons's first item.
func (t *Type) Head() *Type { return t.parts[0] }

// Tail returns the type of the list after a cons's first item.
func (t *Type) Tail() *Type { return t.parts[1] }

// Params returns a function's parameter types.
func (t *Type) Params() []*Type { return t.parts[:len(t.parts)-1] }

// Result returns a function's result type.
func (t *Type) Result() *Type { return t.parts[len(t.parts)-1] }

// A Field is one entry of a named-tuple type.
type Field struct {
	Name string
	Type *Type
}

// Fields returns a named tuple's fields, sorted by name.
func (t *Type) Fields() []Field {
	labels, values := t.record()
	fields := make([]Field, len(labels))
	for i, label := range labels {
		fields[i] = Field{label.text, values[i]}
	}
	return fields
}

// record splits a named tuple's parts: its names, as atoms, and then their types.
func (t *Type) record() (labels, values []*Type) {
	return t.parts[:len(t.parts)/2], t.parts[len(t.parts)/2:]
}

// field returns the type that a named tuple lists for name, or nil.
func (t *Type) field(name string) *Type {
	labels, values := t.record()
	i, found := slices.BinarySearchFunc(labels, name, func(label *Type, name string) int {
		return strings.Compare(label.text, name)
	})
	if !found {
		return nil
	}
	return values[i]
}

// A sorts is a set of the coarse sorts into which all values fall.
type sorts uint16

const (
	ints      sorts = 1 << iota
	fractions       // every other number, inf and nan included
	texts
	trues
	falses
	atoms
	pids
	iocaps
	nils
	conses
	tuples
	records
	funcs

	anySort = funcs<<1 - 1
	numbers = ints | fractions
	bools   = trues | falses
	lists   = nils | conses
)

// bounds enclose a type between two sets of sorts. They settle most questions
// about it in one instruction.
type bounds struct {
	may sorts // it has no value outside these
	all sorts // it has every value of these
}

// computeBounds works out t's bounds from those of its parts.
func (t *Type) computeBounds() bounds {
	switch t.kind {
	case KindNumberConst:
		if t.Number().IsInt() {
			return bounds{may: ints}
		}
		return bounds{may: fractions}
	case KindStringConst:
		return bounds{may: texts}
	case KindAtomConst:
		return bounds{may: atoms}
	case KindList:
		return bounds{lists, nils}
	case KindCons:
		return container(conses, t.Head() == Term && t.Tail() == AnyList)
	case KindTuple:
		return container(tuples, t.Open() && len(t.parts) == 0)
	case KindRecord:
		return container(records, t.Open() && len(t.parts) == 0)
	case KindFunc:
		return bounds{may: funcs}
	case KindUnion:
		var b bounds
		for _, p := range t.parts {
			b = bounds{b.may | p.may, b.all | p.all}
		}
		return b
	case KindIntersection:
		b := Term.bounds
		for _, p := range t.parts {
			b = bounds{b.may & p.may, b.all & p.all}
		}
		return b
	case KindNot:
		return bounds{anySort &^ t.Elem().all, anySort &^ t.Elem().may}
	case KindClass:
		return t.class.bounds
	}
	return Unknown.bounds
}

func container(sort sorts, whole bool) bounds {
	if whole {
		return bounds{sort, sort}
	}
	return bounds{may: sort}
}
