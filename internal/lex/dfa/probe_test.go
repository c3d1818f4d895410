package dfa_test

import (
	"fmt"
	"strings"
	"testing"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/scan"
)

func machine() *dfa.Machine {
	def := scan.MustCompileStateful(plexer.Rules{
		"Root": {
			{Name: "Name", Pattern: `(?i)[a-z]+`},
			{Name: "Number", Pattern: `0x[0-9a-f]+`},
			{Name: "String", Pattern: `"([^"\\\n]|\\.)*"`},
			{Name: "Long", Pattern: `\[(=*)\[(?s:.*?)\]\1\]`},
			{Name: "Operator", Pattern: `[/*]|&&`},
			{Name: "comment", Pattern: `/\*(?s:.*?)\*/`},
			{Name: "space", Pattern: `\s+`},
			{Name: "Open", Pattern: `<(\w+)>`, Action: plexer.Push("Tag")},
			{Name: "open", Pattern: `\(\*`, Action: plexer.Push("Note")},
		},
		"Tag":  {{Name: "Close", Pattern: `</\1>`, Action: plexer.Pop()}, {Name: "Quote", Pattern: `'[^']*'`}, plexer.Include("Root")},
		"Note": {{Name: "close", Pattern: `\*\)`, Action: plexer.Pop()}, {Name: "text", Pattern: `[^*]+|\*`}},
	})
	return dfa.MachineOf(def)
}

// In each text, | marks the offset that is asked about.
func TestUnclosed(t *testing.T) {
	m := machine()
	for marked, want := range map[string]string{
		"x |\"a b; }\ny":      `String ran "\"a b; }" and needs "\""`,
		"|\"a\r\ny":           `String ran "\"a" and needs "\""`,
		"|\"a\\":              `String ran "\"a\\" and needs "a\""`,
		"a |/* b\nc *":        `comment ran "/* b\nc *" and needs "/"`,
		"|[==[ a ]=]":         `Long ran "[==[ a ]=]" and needs "==]"`,
		"<b> |'a":             `Quote ran "'a" and needs "'"`,
		"<b></b> |'a":         "",
		"|\"a\" b":            "",
		"|[[a]]":              "",
		"a |& b":              "",
		"|0x":                 "",
		"a |/ b":              "",
		"(* |\" is no string": "",
		"a|":                  "",
	} {
		offset, text := strings.Index(marked, "|"), strings.Replace(marked, "|", "", 1)
		got := ""
		if open, ok := m.Probe([]byte(text)).Unclosed(offset, len(text)); ok {
			got = fmt.Sprintf("%s ran %q and needs %q", open.Name, text[offset:open.End], open.Closer)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", marked, got, want)
		}
	}
}

func TestOpenStates(t *testing.T) {
	got := fmt.Sprint(machine().Probe([]byte("<a><b></b><cd>(* x")).OpenStates())
	if want := "[{0..3 </a>} {10..14 </cd>} {14..16 *)}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFoldsCase(t *testing.T) {
	m := machine()
	for kind, name := range m.Names() {
		if got := m.FoldsCase(uint16(kind)); got != (name == "Name") {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
