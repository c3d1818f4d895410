package idiom

import (
	"slices"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lexer"
)

// conditional turns an `if` at the error into a `cond`. An `if` seldom comes alone,
// so the fix also mends the `if`s, the operators and the `return`s within it.
func conditional(s *site) []diag.Edit {
	c, _ := s.readConditional()
	return c.edits
}

// skipConditional passes over an `if` that holds still other mistakes.
func skipConditional(s *site) []diag.Edit {
	c, whole := s.readConditional()
	if c.edits == nil {
		return nil
	}
	return []diag.Edit{whole}
}

// A converter reads an `if` by recursive descent, and gathers its edits in order.
// Its methods return the index after what they read, or -1 if that is not there.
type converter struct {
	*list
	edits []diag.Edit
}

// readConditional returns the edits for the `if` before the error, and one that puts a number in its place.
func (s *site) readConditional() (c converter, whole diag.Edit) {
	c.list = s.list
	from := s.at - 1
	if s.is(from, ")") { // `if (a)` passes for a call
		from = s.partner(from) - 1
	}
	for i := from; i > 0 && !s.is(from, "if") && !s.is(i, ", ; {"); i = s.previous(i) {
		if s.is(i, "if") { // and `if -a` for a difference
			from = i
		}
	}
	to := c.conditional(from)
	if to < 0 {
		return converter{}, whole
	}
	whole = s.replace(from, to, "0")
	if c.endStatement(from, to) {
		whole.Text = "0;"
	}
	return c, whole
}

// endStatement adds the `;` after an `if` that stands as a statement without one, and reports whether it did.
func (c *converter) endStatement(from, to int) bool {
	lacks := c.is(from-1, "{ ; }") && (c.is(to, "}") || c.startsLine(to) && !c.is(to, ";"))
	if lacks {
		c.edits = append(c.edits, c.insertAfter(to-1, ";"))
	}
	return lacks
}

func (c *converter) conditional(i int) int {
	if !c.is(i, "if") || c.is(i-1, "match") {
		return -1
	}
	c.edits = append(c.edits, c.replace(i, i+1, "cond {"))
	for i = c.branch(i + 1); c.is(i, "elif elsif elseif") || c.is(i, "else") && c.is(i+1, "if"); {
		test := i + 1
		if c.is(i, "else") {
			test++
		}
		c.edits = append(c.edits, c.remove(i, test))
		i = c.branch(test)
	}
	closer := " else -> () }"
	if c.is(i, "else") {
		c.edits = append(c.edits, c.insertAfter(i, " ->"))
		i, closer = c.body(i+1), " }"
	}
	if i >= 0 {
		c.edits = append(c.edits, c.insertAfter(i-1, closer))
	}
	return i
}

// branch reads a test and its body.
func (c *converter) branch(i int) int {
	end := c.endOfTest(i)
	if !c.is(end, "then {") {
		end = c.partner(i) + 1
		if !c.is(i, "(") || c.kind(end) != lexer.Name && !c.isLiteral(end) {
			return -1
		}
	}
	if end == i {
		return -1
	}
	c.mend(i, end)
	if c.is(end, "then") {
		c.edits = append(c.edits, c.replace(end, end+1, "->"))
		end++
	} else {
		c.edits = append(c.edits, c.insertAfter(end-1, " ->"))
	}
	end = c.body(end)
	if end >= 0 {
		c.edits = append(c.edits, c.insertAfter(end-1, ","))
	}
	return end
}

func (c *converter) body(i int) int {
	end := c.skipUntil(i, func(i int) bool { return c.is(i, ", ; else if elif elsif elseif") || c.endsHead(i) })
	if end == i {
		return -1
	}
	if !c.is(i, "{") || c.isLabel(i+1) {
		c.mend(i, end)
		return end
	}
	end = c.partner(i)
	c.mend(i+1, end)
	if ended := c.insertAfter(end-1, ";"); !c.is(end-1, "; {") && !slices.Contains(c.edits, ended) {
		c.edits = append(c.edits, ended)
	}
	return end + 1
}

// foreignOperators holds the commonest, the longest first, and Letlang's for each.
var foreignOperators = [][2]string{{"===", "="}, {"!==", "!="}, {"==", "="}, {"&&", "and"}, {"||", "or"}, {"!", "not"}}

// mend adds the edits for the habits among some tokens.
func (c *converter) mend(i, end int) {
	for i < end {
		next, before := i+1, len(c.edits)
		if to := c.conditional(i); to >= 0 {
			c.endStatement(i, to)
			i = to
			continue
		}
		c.edits = c.edits[:before]
		if c.is(i, "if") {
			return // reading its parts again would take exponential time
		}
		if c.is(i, "return") {
			c.edits = append(c.edits, c.remove(i, next))
		}
		for _, operator := range foreignOperators {
			if to := c.endOfText(i, operator[0]); to >= 0 && !c.is(i-1, "is") {
				c.edits, next = append(c.edits, c.respell(i, to, operator[1])), to
				break
			}
		}
		i = next
	}
}
