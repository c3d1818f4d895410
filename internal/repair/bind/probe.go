package bind

import (
	"strings"

	"github.com/letlang-go/letc/internal/repair/lang"
)

// signs holds the characters that operators are made of.
const signs = "=!<>~+-*/%&|^.:?@#$\\"

// samples holds texts that are a token in many languages, with words for that token.
var samples = []struct{ text, name string }{
	{"a", "a name"}, {"A", ""}, {"0", "a number"}, {"0.5", "a number"}, {"0x0", "a number"},
	{`'a'`, "a string"}, {`"a"`, "a string"}, {"$a", ""}, {"@a", ""}, {":a", ""}, {".a", ""},
}

// Probe finds texts for the terminals that have none, by asking the spec's lexer.
// Keywords are guessed from the tokens' names in the grammar file, as "local" is
// from TLocal. Operators are tried one by one, and so are a few samples of names,
// numbers and strings. Only what the lexer confirms is kept.
func Probe(s *lang.Spec) {
	for _, sample := range samples {
		if t := &s.Terminals[s.KindOf(sample.text)]; t.Used && t.Text == "" {
			t.Text = sample.text
			if t.Name == t.Declared && sample.name != "" {
				t.Name = sample.name
			}
		}
	}
	for kind, t := range s.Terminals {
		if t.Used && t.Text == "" {
			probeKeyword(s, lang.Kind(kind))
		}
	}
	for _, first := range signs + "()[]{},;" {
		probeOperator(s, string(first))
		for _, second := range signs {
			if two := string(first) + string(second); probeOperator(s, two) || first == second {
				for _, third := range signs {
					probeOperator(s, two+string(third))
				}
			}
		}
	}
}

// probeKeyword tries each run of the parts of a token's name, in each case.
func probeKeyword(s *lang.Spec, kind lang.Kind) {
	parts := lang.NameParts(s.Terminals[kind].Declared)
	for count := len(parts); count > 0; count-- {
		for from := 0; from+count <= len(parts); from++ {
			joined := strings.Join(parts[from:from+count], "_")
			for _, word := range []string{joined, strings.ReplaceAll(joined, "_", ""), strings.ToUpper(joined), lang.InCaseOf(joined, "Aa")} {
				if s.KindOf(word) == kind && s.KindOf(word+"q") != kind {
					learn(&s.Terminals[kind], word)
					return
				}
			}
		}
	}
}

// probeOperator reports whether a text is a token.
func probeOperator(s *lang.Spec, text string) bool {
	const maxVariants = 16 // a token with more is a comment or the like
	t := &s.Terminals[s.KindOf(text)]
	switch {
	case !t.Used:
		return false
	case t.Text == "":
		learn(t, text)
	case t.Literal && t.Text != text && len(t.Variants) < maxVariants:
		t.Variants = append(t.Variants, text)
	}
	return true
}

// learn gives a token its spelling, and keeps any description that it has.
func learn(t *lang.Terminal, text string) {
	name := t.Name
	t.Spell(text)
	if name != t.Declared {
		t.Name = name
	}
}
