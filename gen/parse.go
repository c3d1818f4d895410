// Package gen parses Letlang. parser.go is generated from grammar.y; the other
// files feed it tokens and build the tree.
package gen

import (
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/idiom"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// An Option changes what [Parse] does.
type Option func(*options)

type options struct {
	id string
}

// WithID sets the unit's identifier, in place of a hash of its name and text.
func WithID(id string) Option { return func(o *options) { o.id = id } }

// Parse parses one file. name is used in errors, and is not opened.
//
// The unit is never nil, and keeps no reference to src. The error is nil or a
// [diag.List], in order of position, with one entry for each mistake. The unit is
// then the tree of the repaired text; see [ast.Bad]. Parse is safe for concurrent use.
func Parse(name string, src []byte, opts ...Option) (*ast.Unit, error) {
	var o options
	for _, opt := range opts {
		if opt != nil {
			opt(&o)
		}
	}
	file, errs := lexer.NewFile(name, src)
	unit := newUnit(file)
	if errs == nil {
		unit, errs = parse(file, src)
	}
	unit.ID = o.id
	if unit.ID == "" {
		unit.ID = hash(file)
	}
	return unit, errs.Err()
}

func parse(file *source.File, src []byte) (*ast.Unit, diag.List) {
	b := newBuilder(file, scanSource(src))
	if accepted := b.run(); !accepted && b.tooDeep == nil {
		b = mendAndRun(file)
	}
	for _, literal := range b.badLiterals {
		b.errs = append(b.errs, idiom.LexicalErrors(file, literal)...)
	}
	if b.tooDeep != nil {
		return b.unit, diag.List{*b.tooDeep}
	}
	b.errs.Sort()
	// A bad literal that is also out of place has been reported twice.
	isRepeat := func(a, b diag.Diagnostic) bool {
		return a.Code != "syntax" && a.Span == b.Span && a.Message == b.Message
	}
	return b.unit, slices.CompactFunc(b.errs, isRepeat).Trim()
}

// hash returns a unit's default identifier, which is the same on every machine.
func hash(file *source.File) string {
	h := xxhash.New()
	h.WriteString(file.Name())
	h.WriteString("\x00")
	h.WriteString(file.Text())
	return fmt.Sprintf("%016x", h.Sum64())
}
