package types

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// maxText is roughly the length, in bytes, past which a type's text is cut.
const maxText = 240

var builtinNames = [...]string{
	KindNever: "!term", KindTerm: "term", KindUnknown: "term", KindBool: "bool", KindAtom: "atom",
	KindNumber: "number", KindInt: "int", KindString: "string", KindPid: "pid", KindIocap: "iocap",
}

// String returns t as it would be written, with "…" for the end of a long one.
// Types that only inference makes are written as patterns: `[int | list<int>]`.
func (t *Type) String() string {
	var p printer
	p.print(t, loosest)
	if p.Len() <= maxText {
		return p.String()
	}
	end := maxText
	for !utf8.RuneStart(p.String()[end]) {
		end--
	}
	return p.String()[:end] + "…"
}

// How tightly the surroundings of a type bind.
const (
	loosest = iota
	inIntersection
	inNot
)

type printer struct{ strings.Builder }

func (p *printer) print(t *Type, binding int) {
	if p.Len() > maxText {
		return
	}
	if t.kind == KindUnion && binding > loosest || t.kind == KindIntersection && binding > inIntersection {
		p.list("(", []*Type{t}, ")")
		return
	}
	switch t.kind {
	case KindBoolConst:
		p.constant(rt.Bool(t == True))
	case KindNumberConst:
		p.constant(t.Number())
	case KindStringConst:
		p.constant(rt.String(t.text))
	case KindAtomConst:
		p.constant(rt.Atom(t.text))
	case KindParam:
		p.WriteString(t.text)
	case KindClass:
		p.WriteString(t.class.Name)
		if len(t.parts) > 0 {
			p.list("<", t.parts, ">")
		}
	case KindList, KindCons:
		p.linkedList(t)
	case KindTuple:
		p.tuple(t)
	case KindRecord:
		p.record(t)
	case KindFunc:
		p.list("func[(", t.Params(), ") -> ")
		p.list("", []*Type{t.Result()}, "]")
	case KindUnion:
		p.join(inReadingOrder(t.parts), " | ", loosest)
	case KindIntersection:
		p.join(t.parts, " & ", inIntersection)
	case KindNot:
		p.WriteString("!")
		p.print(t.Elem(), inNot)
	default:
		p.WriteString(builtinNames[t.kind])
	}
}

// inReadingOrder puts the numbers of a short union last, and in order. The rest
// stay as they are, which is about the order in which the program mentions them.
func inReadingOrder(members []*Type) []*Type {
	if len(members) > maxText {
		return members
	}
	rank := func(t *Type) float64 {
		if t.kind == KindNumberConst {
			return t.num
		}
		return math.Inf(-1)
	}
	return slices.SortedStableFunc(slices.Values(members), func(a, b *Type) int { return cmp.Compare(rank(a), rank(b)) })
}

func (p *printer) constant(v rt.Value) {
	text, _ := rt.Source(v, 2*maxText)
	p.WriteString(text)
}

func (p *printer) list(opener string, parts []*Type, closer string) {
	p.WriteString(opener)
	p.join(parts, ", ", loosest)
	p.WriteString(closer)
}

func (p *printer) join(parts []*Type, separator string, binding int) {
	for i := 0; i < len(parts) && p.Len() <= maxText; i++ {
		if i > 0 {
			p.WriteString(separator)
		}
		p.print(parts[i], binding)
	}
}

func (p *printer) linkedList(t *Type) {
	if t.kind == KindList && t != EmptyList {
		p.list("list<", t.parts, ">")
		return
	}
	var items []*Type
	for ; t.kind == KindCons; t = t.Tail() {
		items = append(items, t.Head())
	}
	p.WriteString("[")
	p.join(items, ", ", inIntersection)
	if t != EmptyList {
		p.WriteString(" | ")
		p.print(t, inIntersection)
	}
	p.WriteString("]")
}

func (p *printer) tuple(t *Type) {
	closer := ")"
	switch {
	case t.Open() && len(t.parts) == 0:
		closer = "...)"
	case t.Open():
		closer = ", ...)"
	case len(t.parts) == 1:
		closer = ",)"
	}
	p.list("(", t.parts, closer)
}

func (p *printer) record(t *Type) {
	p.WriteString("{")
	labels, values := t.record()
	for i := 0; i < len(labels) && p.Len() <= maxText; i++ {
		if i > 0 {
			p.WriteString(", ")
		}
		p.list(labels[i].text+": ", values[i:i+1], "")
	}
	p.WriteString("}")
}
