package ast

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// WriteJSON writes n as one line of JSON. Each node is an object with its kind,
// which is its Go type's name, its start and end, and its struct's fields in
// snake case. A nil child is null, and integers keep all their digits.
//
// If n is a [*Unit], literals and comments also have their spelling, as text.
func WriteJSON(w io.Writer, n Node) error { return WriteTypedJSON(w, n, nil) }

// WriteTypedJSON is like [WriteJSON], and gives a node the field inferred_type
// where typeOf, which may be nil, returns a text for it.
func WriteTypedJSON(w io.Writer, n Node, typeOf func(Node) string) error {
	if err := checkRoot(n); err != nil {
		return err
	}
	j := &jsonWriter{describer: newDescriber(n), out: bufio.NewWriter(w), typeOf: typeOf}
	j.encoder = json.NewEncoder(&j.scratch)
	j.encoder.SetEscapeHTML(false)
	j.node(n)
	j.out.WriteByte('\n')
	return errors.Join(j.err, j.out.Flush())
}

// A jsonWriter streams the structure itself, and leaves values to encoding/json,
// which would otherwise hold the whole output in memory and refuse a deep tree.
type jsonWriter struct {
	describer
	out     *bufio.Writer
	encoder *json.Encoder // writes to scratch
	scratch bytes.Buffer
	typeOf  func(Node) string // or nil
	err     error             // for the first value that JSON cannot hold
}

func (j *jsonWriter) node(n Node) {
	desc, span := j.describe(n), n.Span()
	fmt.Fprintf(j.out, `{"kind":"%s","start":%d,"end":%d`, desc.kind, span.Start, span.End)
	if _, isComment := n.(comment); j.typeOf != nil && !isComment {
		if text := j.typeOf(n); text != "" {
			desc.attrs = append(desc.attrs, attr{"inferred_type", text})
		}
	}
	for _, a := range desc.attrs {
		j.scratch.Reset()
		j.err = cmp.Or(j.err, j.encoder.Encode(a.value))
		fmt.Fprintf(j.out, `,"%s":%s`, a.name, bytes.TrimSpace(j.scratch.Bytes()))
	}
	for _, s := range desc.children {
		fmt.Fprintf(j.out, `,"%s":`, s.name)
		j.childField(s)
	}
	j.out.WriteByte('}')
}

func (j *jsonWriter) childField(s childField) {
	switch {
	case s.list:
		j.out.WriteByte('[')
		for i, child := range s.nodes {
			j.out.WriteString(choose(i > 0, ",", ""))
			j.node(child)
		}
		j.out.WriteByte(']')
	case len(s.nodes) == 0:
		j.out.WriteString("null")
	default:
		j.node(s.nodes[0])
	}
}
