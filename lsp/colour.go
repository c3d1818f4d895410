package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// A Colour says what a span of text is. The protocol calls it a semantic token.
type Colour struct {
	Span source.Span
	Paint
}

// A Paint is a role and its modifiers.
type Paint struct {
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
	var sent [len(roles)]bool
	for role, name := range RoleNames() {
		sent[role] = len(s.client.tokenTypes) == 0 || slices.Contains(s.client.tokenTypes, name)
	}
	colours, err := s.Colours(p.Text, within)
	e := tokenEncoder{mapper: p.mapper}
	for _, c := range colours {
		if sent[c.Role] {
			e.add(c)
		}
	}
	return &protocol.SemanticTokens{Data: e.data}, err
}

// A tokenEncoder writes tokens as the protocol wants them: five numbers each,
// with a position that is relative to the token before.
type tokenEncoder struct {
	mapper
	data []uint32
	last protocol.Position
}

// add writes a token, in one piece for each of its lines.
func (e *tokenEncoder) add(c Colour) {
	whole := e.rangeOf(c.Span)
	for at := whole.Start; at.Line <= whole.End.Line; at = (protocol.Position{Line: at.Line + 1}) {
		end := whole.End
		if at.Line < end.Line {
			end = e.position(e.file.Line(int(at.Line) + 1).End)
		}
		if end.Character <= at.Character {
			continue
		}
		step := at.Character
		if at.Line == e.last.Line {
			step -= e.last.Character
		}
		e.data = append(e.data, at.Line-e.last.Line, step, end.Character-at.Character, uint32(c.Role), uint32(c.Modifiers))
		e.last = at
	}
}
