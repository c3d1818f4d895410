package ast

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// The printers all show a node as its struct declares it: the
// kind is the type's name, and the fields are the struct's, in snake case.
// Reading them by reflection keeps them in step with each other and with
// the Go API.

// A description lists what there is to show of one node.
type description struct {
	kind     string
	attrs    []attr
	children []childField
}

// An attr is a field that holds no node.
type attr struct {
	name  string
	value any // a string, bool, int32, json.Number or float64
}

// A childField is a field that holds children.
type childField struct {
	name  string
	list  bool   // else nodes has one, or none if the field is nil
	nodes []Node // in source order
}

// label returns the name under which the field's i-th child is shown.
func (s childField) label(i int) string {
	if s.list {
		return s.name + "[" + strconv.Itoa(i) + "]"
	}
	return s.name
}

// A comment lets one of [Unit.Comments] be shown as a node.
type comment struct{ Extent }

// checkRoot refuses to print what is not one of this package's nodes.
func checkRoot(n Node) error {
	if isNil(n) {
		return errors.New("ast: cannot write a nil node")
	}
	if !isOurs(n) {
		return fmt.Errorf("ast: cannot write a %T", n)
	}
	return nil
}

// A describer describes the nodes below one root.
type describer struct {
	file  *source.File      // nil unless the root is a Unit
	names map[string]string // from Go's field names to ours
}

func newDescriber(root Node) describer {
	d := describer{names: map[string]string{}}
	if unit, ok := root.(*Unit); ok {
		d.file = unit.File
	}
	return d
}

func (d describer) describe(n Node) description {
	if _, ok := n.(comment); ok {
		return description{kind: "Comment", attrs: d.spelling(n)}
	}
	if !isOurs(n) {
		return description{kind: "Bad"}
	}
	node := reflect.ValueOf(n).Elem()
	desc := description{kind: node.Type().Name()}
	for field, value := range node.Fields() {
		name := d.name(field.Name)
		switch v := value.Interface().(type) {
		case Extent:
		case int64:
			desc.attrs = append(desc.attrs, attr{name, json.Number(intText(v))})
		case string, bool, int32, float64:
			desc.attrs = append(desc.attrs, attr{name, v})
		case Op:
			desc.attrs = append(desc.attrs, attr{name, v.String()})
		case *source.File:
			if v != nil {
				desc.attrs = append(desc.attrs, attr{name, v.Name()})
			}
		case []source.Span:
			comments := make([]Node, len(v))
			for i, span := range v {
				comments[i] = comment{Extent(span)}
			}
			desc.children = append(desc.children, childField{name, true, comments})
		default:
			desc.children = append(desc.children, childField{name, value.Kind() == reflect.Slice, nodesIn(value)})
		}
	}
	switch n.(type) {
	case *IntLit, *FloatLit, *StringLit, *AtomLit, *BoolLit:
		desc.attrs = append(desc.attrs, d.spelling(n)...)
	}
	return desc
}

// intText returns the value of an [IntLit] in decimal.
func intText(value int64) string {
	if value == math.MinInt64 { // It stands for 2⁶³.
		return "9223372036854775808"
	}
	return strconv.FormatInt(value, 10)
}

// nodesIn returns the nodes in a field that is a slice, a pointer or an interface.
func nodesIn(field reflect.Value) []Node {
	if field.IsNil() {
		return nil
	}
	if field.Kind() != reflect.Slice {
		return []Node{field.Interface().(Node)}
	}
	nodes := make([]Node, field.Len())
	for i := range nodes {
		nodes[i] = field.Index(i).Interface().(Node)
	}
	return nodes
}

// spelling returns the text of n as an attribute, if the file is known.
func (d describer) spelling(n Node) []attr {
	if d.file == nil {
		return nil
	}
	return []attr{{"text", d.file.Slice(n.Span())}}
}

// name turns "TypeArgs" into "type_args", and "ID" into "id".
func (d describer) name(field string) string {
	if name, ok := d.names[field]; ok {
		return name
	}
	var name strings.Builder
	for i, r := range field {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(field[i-1])) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	d.names[field] = name.String()
	return name.String()
}

// heading returns one line that tells a person what n is, such as "Binary +".
// It is safe to print.
func (d describer) heading(n Node, desc description) string {
	words := []string{desc.kind}
	switch n := n.(type) {
	case *IntLit, *FloatLit:
		if d.file == nil {
			words = append(words, fmt.Sprint(desc.attrs[0].value))
		} else {
			words = append(words, d.file.Slice(n.Span()))
		}
	case *StringLit, *AtomLit, *BoolLit, *Ident:
		words = append(words, leafText(n))
	case *Unit: // without its identifier, which any change to the text would change
		if n.File != nil {
			words = append(words, n.File.Name())
		}
	default:
		for _, a := range desc.attrs {
			if text, ok := a.value.(string); ok && text != "" {
				words = append(words, text)
			} else if a.value == true {
				words = append(words, a.name)
			}
		}
	}
	return diag.Escape(strings.Join(words, " "))
}
