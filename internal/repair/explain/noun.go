package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/letlang-go/letc/internal/repair/lang"
)

// abbreviations holds what grammars write for some words.
var abbreviations = map[string]string{
	"arg": "argument", "attr": "attribute", "col": "column", "decl": "declaration", "def": "definition",
	"exp": "expression", "expr": "expression", "func": "function", "id": "name", "ident": "name",
	"op": "operator", "param": "parameter", "pat": "pattern", "stat": "statement", "stmt": "statement",
	"val": "value", "var": "variable",
}

// familiar holds the nouns that a language's users know.
var familiar = []string{"argument", "declaration", "definition", "expression", "name", "parameter", "pattern", "statement", "type", "value"}

// levels holds the words that only tell one level of a grammar's expressions from another.
var levels = []string{"additive", "binary", "multiplicative", "named", "postfix", "prefix", "primary", "simple", "star", "unary", "value"}

// startsWithVowel goes by the sound: "an unsigned", but "a unary" and "a unit".
var startsWithVowel = regexp.MustCompile(`^([aeio]|un[^ai]|up)`)

// noun returns the name of a rule as a message would use it: "an expression" for
// opt_expr_list. A list or an option starts as its item does, so it is named as that.
func noun(rule string) string {
	var words []string
	for _, part := range lang.NameParts(rule) {
		part = strings.TrimRight(part, "0123456789")
		if item, _ := strings.CutSuffix(part, "list"); item != "" {
			part = item
		}
		if one := strings.TrimSuffix(part, "s"); abbreviations[one] != "" || slices.Contains(familiar, one) {
			part = one
		}
		if whole := abbreviations[part]; whole != "" {
			part = whole
		}
		if part != "" && part != "opt" && part != "optional" && (part != "list" || len(words) == 0) {
			words = append(words, part)
		}
	}
	for len(words) > 1 && words[len(words)-1] == "expression" && slices.Contains(levels, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return ""
	}
	phrase := strings.Join(words, " ")
	if startsWithVowel.MatchString(phrase) {
		return "an " + phrase
	}
	return "a " + phrase
}

// isFamiliar reports whether a noun ends in a word that a language's users know.
func isFamiliar(noun string) bool {
	return slices.Contains(familiar, noun[strings.LastIndexByte(noun, ' ')+1:])
}
