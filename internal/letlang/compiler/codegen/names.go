package codegen

import (
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A namer makes Go names that differ from each other and from all that the
// generated code takes from Go. Package-level names start with a capital and
// local ones do not, so neither hides the other.
type namer struct {
	next map[string]int // for each name in use, the last suffix that was tried on it
}

// reserved holds the names that the generated code uses without asking a namer.
var reserved = []string{"c", "err", "ok", "rt", "args", "outermost", "nil", "true", "false", "bool", "float64", "int64", "make"}

func (n *namer) local(hint string) string {
	hint = word(hint)
	hint = strings.ToLower(hint[:1]) + hint[1:]
	if token.IsKeyword(hint) || slices.Contains(reserved, hint) {
		hint += "_"
	}
	return n.unique(hint)
}

func (n *namer) global(hint string) string {
	return n.unique(capitalised(word(hint)))
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (n *namer) unique(hint string) string {
	if n.next == nil {
		n.next = map[string]int{}
	}
	name := hint
	for n.next[name] != 0 {
		n.next[hint]++
		name = hint + "_" + strconv.Itoa(n.next[hint])
	}
	n.next[name] = 1
	return name
}

var notInWord = regexp.MustCompile(`\W+`)

// word makes any text a short identifier that starts with a letter.
func word(text string) string {
	const maxLength = 60
	text = notInWord.ReplaceAllString(text[:min(len(text), maxLength)], "_")
	if text == "" || !unicode.IsLetter(rune(text[0])) {
		return "v" + text
	}
	return text
}
