package rt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Class is a set of values. Classes are interned: two that are built alike
// are one pointer, whatever the order of a union or an intersection. That is
// how `intercept` compares type arguments, and how values remember their tests.
type Class struct {
	op    classOp
	id    int
	parts []*Class  // items, fields, members or type arguments
	names Shape     // of a record's fields
	value Value     // of a constant
	index int       // of a type parameter; or a Kind
	decl  *ClassDef // of a declared class
	name  string    // of a built-in class

	generic  bool                     // it mentions a type parameter
	instance atomic.Pointer[instance] // the last result of With
	base     atomic.Pointer[Class]    // of a declared class, once needed
	yes, no  fact                     // shared by the values of which only this class is known
}

type classOp uint8

const (
	termOp classOp = iota
	kindOp         // all values of the Kind in index
	intOp
	constantOp
	listOp
	tupleOp
	recordOp
	collectionOp // of the Kind in index
	funcOp       // parts are the parameters, and then the result
	unionOp
	intersectionOp
	notOp
	declaredOp
	paramOp
)

// The built-in classes that take no type arguments.
var (
	Term        = &Class{op: termOp, id: -1, name: "term"}
	IntClass    = &Class{op: intOp, id: -2, name: "int"}
	NumberClass = &Class{op: kindOp, id: -3, name: "number", index: int(NumberKind)}
	BoolClass   = &Class{op: kindOp, id: -4, name: "bool", index: int(BoolKind)}
	StringClass = &Class{op: kindOp, id: -5, name: "string", index: int(StringKind)}
	AtomClass   = &Class{op: kindOp, id: -6, name: "atom", index: int(AtomKind)}
	PidClass    = &Class{op: kindOp, id: -7, name: "pid", index: int(PidKind)}
	IOCapClass  = &Class{op: kindOp, id: -8, name: "iocap", index: int(IOCapKind)}
)

// A ClassDef is a `class` declaration.
type ClassDef struct {
	Name string
	Base *Class // may mention the type parameters
	// Clauses yields `true` for a value of Base that is in the class. Its
	// arguments are the value and the type arguments. It is nil without clauses.
	Clauses Entry
}

// Of returns the declared class, with those type arguments. Base need not be set yet.
func (d *ClassDef) Of(args ...*Class) *Class {
	return intern(&Class{op: declaredOp, decl: d, parts: args})
}

// Constant returns the class of one number, boolean, string or atom.
func Constant(v Value) *Class { return intern(&Class{op: constantOp, value: v}) }

// ListOf returns `list<item>`.
func ListOf(item *Class) *Class { return intern(&Class{op: listOp, parts: []*Class{item}}) }

// TupleOf returns `(items...)`.
func TupleOf(items ...*Class) *Class { return intern(&Class{op: tupleOp, parts: items}) }

// RecordOf returns the class of records with at least those fields.
func RecordOf(names Shape, fields ...*Class) *Class {
	return intern(&Class{op: recordOp, names: names, parts: fields})
}

// CollectionOf returns `map<key, value>`, or the class of another kind of collection.
func CollectionOf(kind Kind, parts ...*Class) *Class {
	return intern(&Class{op: collectionOp, index: int(kind), parts: parts})
}

// FuncOf returns `func[(params...) -> result]`, which holds every function of that arity.
func FuncOf(paramsAndResult ...*Class) *Class {
	return intern(&Class{op: funcOp, parts: paramsAndResult})
}

// Union returns `a | b | ...`.
func Union(members ...*Class) *Class { return combine(unionOp, members) }

// Intersection returns `a & b & ...`.
func Intersection(members ...*Class) *Class { return combine(intersectionOp, members) }

// Not returns `!class`.
func Not(class *Class) *Class { return intern(&Class{op: notOp, parts: []*Class{class}}) }

// Param returns type parameter i, counted from 0, for [Class.With] to replace.
func Param(i int) *Class { return intern(&Class{op: paramOp, index: i, generic: true}) }

func combine(op classOp, members []*Class) *Class {
	var parts []*Class
	seen := map[*Class]bool{}
	for _, member := range members {
		flat := []*Class{member}
		if member.op == op {
			flat = member.parts
		}
		for _, part := range flat {
			if !seen[part] {
				seen[part] = true
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return intern(&Class{op: op, parts: parts})
}

type classKey struct {
	op    classOp
	index int
	decl  *ClassDef
	text  string // the parts' ids, and the names or the constant
}

var interned struct {
	sync.Mutex
	classes map[classKey]*Class
}

func intern(k *Class) *Class {
	parts := k.parts
	if k.op == unionOp || k.op == intersectionOp {
		parts = slices.SortedFunc(slices.Values(parts), func(a, b *Class) int { return cmp.Compare(a.id, b.id) })
	}
	text := []byte(strings.Join(k.names, ","))
	for _, part := range parts {
		text = strconv.AppendInt(append(text, ' '), int64(part.id), 10)
		k.generic = k.generic || part.generic
	}
	if k.op == constantOp {
		text = append(text, k.value.String()...)
	}
	key := classKey{k.op, k.index, k.decl, frozen(text)}

	interned.Lock()
	defer interned.Unlock()
	if old := interned.classes[key]; old != nil {
		return old
	}
	if interned.classes == nil {
		interned.classes = map[classKey]*Class{}
	}
	k.id = len(interned.classes)
	k.yes, k.no = fact{class: k, holds: true}, fact{class: k}
	interned.classes[key] = k
	return k
}

// An instance is a generic class with its type parameters replaced.
type instance struct {
	args  []*Class
	class *Class
	older *instance
	count int // of this one and the older ones
}

// With returns k with each type parameter replaced by its argument. The last
// few results are kept, so a generic function can ask on every call.
func (k *Class) With(args ...*Class) *Class {
	if !k.generic {
		return k
	}
	if k.op == paramOp {
		return args[k.index]
	}
	newest := k.instance.Load()
	for i := newest; i != nil; i = i.older {
		if slices.Equal(i.args, args) {
			return i.class
		}
	}
	parts := make([]*Class, len(k.parts))
	for i, part := range k.parts {
		parts[i] = part.With(args...)
	}
	made := &instance{args: slices.Clone(args), count: 1}
	if k.op == unionOp || k.op == intersectionOp {
		made.class = combine(k.op, parts)
	} else {
		made.class = intern(&Class{op: k.op, index: k.index, parts: parts, names: k.names, decl: k.decl})
	}
	if newest != nil && newest.count < 16 {
		made.older, made.count = newest, newest.count+1
	}
	k.instance.Store(made)
	return made.class
}

// Value wraps a type argument for an [Entry]. It is no Letlang value.
func (k *Class) Value() Value { return Value{unsafe.Pointer(k), classTag} }

// Class unwraps a type argument.
func (v Value) Class() *Class { return (*Class)(v.ptr) }

// String returns the class as Letlang spells it, cut short if it is vast.
func (k *Class) String() string {
	budget := 64
	return k.spell(&budget)
}

// spell shows as many parts as the budget allows.
func (k *Class) spell(budget *int) string {
	var parts []string
	for _, part := range k.parts {
		*budget--
		if *budget < 0 {
			parts = append(parts, "...")
			break
		}
		text := part.spell(budget)
		if k.op == intersectionOp && part.op == unionOp || k.op == notOp && (part.op == unionOp || part.op == intersectionOp) {
			text = "(" + text + ")"
		} else if k.op == recordOp {
			text = k.names[len(parts)] + ": " + text
		}
		parts = append(parts, text)
	}
	list := strings.Join(parts, ", ")
	switch k.op {
	case constantOp:
		return Brief(k.value)
	case listOp:
		return "list<" + list + ">"
	case collectionOp:
		return collectionNames[k.index] + "<" + list + ">"
	case tupleOp:
		if len(k.parts) == 1 {
			list += ","
		}
		return "(" + list + ")"
	case recordOp:
		return "{" + list + "}"
	case funcOp:
		last := len(parts) - 1
		return "func[(" + strings.Join(parts[:last], ", ") + ") -> " + parts[last] + "]"
	case unionOp:
		return strings.Join(parts, " | ")
	case intersectionOp:
		return strings.Join(parts, " & ")
	case notOp:
		return "!" + list
	case declaredOp:
		if list == "" {
			return k.decl.Name
		}
		return k.decl.Name + "<" + list + ">"
	}
	return k.name
}
