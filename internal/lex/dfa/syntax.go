package dfa

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strconv"
	"strings"
)

// This file reads what patterns add to Go's syntax. Each addition is rewritten
// to something that package syntax takes: a class to its ranges, and the others
// to groups with these names.
const (
	followedMark    = "scan_followed"     // (?=...)
	notFollowedMark = "scan_not_followed" // (?!...)
	backRefMark     = "scan_backref_"     // \1, with the number; it holds a letter, to show whether case matters
	groupMark       = "scan_group_"       // one of the pattern's own groups, with its number
)

// parse reads a pattern, and names all its groups with the marks.
func parse(pattern string) (*syntax.Regexp, error) {
	re, err := syntax.Parse(rewrite(pattern), syntax.Perl&^syntax.OneLine)
	if err != nil {
		if bad, ok := errors.AsType[*syntax.Error](err); ok && !strings.Contains(pattern, bad.Expr) {
			bad.Expr = pattern
		}
		return nil, fmt.Errorf("is malformed: %w", err)
	}
	count := 0
	for part := range parts(re) {
		if part.Op == syntax.OpCapture && !isContext(part) && !isBackRef(part) {
			count++
			part.Name = groupName(count)
		}
	}
	return re, nil
}

func groupName(number int) string { return groupMark + strconv.Itoa(number) }

func isContext(re *syntax.Regexp) bool { return re.Name == followedMark || re.Name == notFollowedMark }

func isBackRef(re *syntax.Regexp) bool { return strings.HasPrefix(re.Name, backRefMark) }

// groupOf returns the number of the group that a back-reference names.
func groupOf(re *syntax.Regexp) int { return int(re.Name[len(re.Name)-1] - '0') }

func rewrite(pattern string) string {
	var out strings.Builder
	inClass := false
	for rest := pattern; rest != ""; {
		item := firstItem(rest, inClass)
		rest = rest[len(item):]
		ranges, isIdentifier := identifierRanges(item)
		switch {
		case isIdentifier && inClass:
			item = ranges
		case isIdentifier:
			item = "[" + ranges + "]"
		case inClass:
			inClass = item != "]"
		case item[0] == '[':
			inClass = true
		case item == "(?=":
			item = "(?P<" + followedMark + ">"
		case item == "(?!":
			item = "(?P<" + notFollowedMark + ">"
		case isBackReference(item, rest):
			item = "(?P<" + backRefMark + item[1:] + ">x)"
		}
		out.WriteString(item)
	}
	return out.String()
}

// firstItem returns as much of the start of a pattern as must be read together.
func firstItem(pattern string, inClass bool) string {
	enclosed, fixed := outsideClass, []string{"(?=", "(?!", "[^]", "[]"}
	if inClass {
		enclosed, fixed = insideClass, nil
	}
	for _, pair := range enclosed {
		if rest, ok := strings.CutPrefix(pattern, pair.opener); ok {
			if body, _, closed := strings.Cut(rest, pair.closer); closed {
				return pair.opener + body + pair.closer
			}
			if pair.opener == `\Q` {
				return pattern
			}
		}
	}
	for _, item := range fixed {
		if strings.HasPrefix(pattern, item) {
			return item
		}
	}
	if pattern[0] == '\\' && len(pattern) > 1 {
		return pattern[:2]
	}
	return pattern[:1]
}

type enclosure struct{ opener, closer string }

var (
	outsideClass = []enclosure{{`\p{`, "}"}, {`\P{`, "}"}, {`\Q`, `\E`}}
	insideClass  = []enclosure{{`\p{`, "}"}, {`\P{`, "}"}, {"[:", ":]"}}
)

// isBackReference reports whether an item is \1 to \9, and not the start of an octal number.
func isBackReference(item, rest string) bool {
	if len(item) != 2 || item[0] != '\\' || item[1] < '1' || item[1] > '9' {
		return false
	}
	return item[1] > '7' || rest == "" || rest[0] < '0' || rest[0] > '7'
}
