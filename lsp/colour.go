package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Colour says what a span of text is. The protocol calls it a semantic token.
type Colour struct {
	Span      source.Span
	Role      Role
	Modifiers Modifiers
}

// Modifiers is a set of the protocol's token modifiers.
type Modifiers uint32

// The modifiers, in the legend's order.
const (
	Declaration Modifiers = 1 << iota
	Readonly
	DefaultLibrary
)

var modifierNames = []string{"declaration", "readonly", "defaultLibrary"}

func (s *session) semanticTokens(p editorFile, r *request) (*protocol.SemanticTokens, error) {
	within := text.Whole(p.File)
	if r.Range != nil {
		within = p.spanOf(*r.Range)
	}
	colours, err := s.Colours(p.Text, within)
	known := s.textSupport.SemanticTokens.TokenTypes // empty if the editor has not said

	// Each line of a colour is five numbers, with a position that is relative to the one before.
	var data []uint32
	var last protocol.Position
	for _, c := range colours {
		if c.Role >= Plain || len(known) > 0 && !slices.Contains(known, roles[c.Role].colour) {
			continue
		}
		whole := p.rangeOf(c.Span)
		for at := whole.Start; at.Line <= whole.End.Line; at = (protocol.Position{Line: at.Line + 1}) {
			end := whole.End
			if at.Line < end.Line {
				end = p.position(p.File.Line(int(at.Line) + 1).End)
			}
			if end.Character <= at.Character {
				continue
			}
			if at.Line != last.Line {
				last.Character = 0
			}
			data = append(data, at.Line-last.Line, at.Character-last.Character, end.Character-at.Character, uint32(c.Role), uint32(c.Modifiers))
			last = at
		}
	}
	return &protocol.SemanticTokens{Data: data}, err
}
