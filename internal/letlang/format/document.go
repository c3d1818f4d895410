package format

import "unicode/utf8"

const (
	maxWidth = 100 // in code points
	// Deeper lines are indented no further, so that the output stays linear.
	maxIndent = 60
	step      = 2 // columns of one indentation
)

// A document is one statement written on one line, with the places where it can break.
type document struct {
	text      []byte
	zeroWidth int // the number of bytes of text that take no column
	breaks    []lineBreak
	groups    []group
	forced    []int32 // the breaks that must be taken, as indexes
}

// A lineBreak is a place in the text where a new line can start.
type lineBreak struct {
	offset int32
	column int32 // if no break were taken
	group  groupID
	style  style

	// The output line that the text after the break is on. Set by render.
	line, indent int32
}

// A style says how a break looks.
type style uint16

const (
	space     style = 1 << iota // a space follows it in the text, and goes if it is taken
	comma                       // if taken, it adds a comma
	outdent                     // it leads to a closing bracket
	must                        // it is always taken
	blank                       // it leaves an empty line
	keepBlank                   // it keeps an empty line of the source
	heading                     // it leads to a first item, so it keeps only the empty lines that follow a comment

	// These three belong to no group.
	continued // it indents, unless its line is a continuation already
	aligned   // it keeps the indentation of its line
	verbatim  // it is inside a string

	opening = must | heading           // before the first of several lines
	spaced  = must | space | keepBlank // before each of the others
)

// A group is a set of breaks that are all taken, or none. They are taken if the
// group spans lines anyway, or if it does not fit on its line along with the
// text that cannot be parted from its end. They indent relative to the line on
// which the group starts.
type group struct {
	start, end int32 // the first break after each of its ends
	forced     int32 // len(document.forced) at its start
	kind       groupKind
	state      groupState
}

type groupID int32

const noGroup groupID = -1

type groupKind uint8

const (
	nested  groupKind = iota // its lines are indented
	flush                    // they are not
	hanging                  // nested, but it breaks only if that makes it fit
	margin                   // its lines are indented from the left margin, wherever it starts
)

type groupState uint8

const (
	undecided groupState = iota
	flat
	broken
)

func (d *document) write(ascii string) { d.text = append(d.text, ascii...) }

func (d *document) writeUTF8(text string) {
	d.text = append(d.text, text...)
	d.zeroWidth += len(text) - utf8.RuneCountInString(text)
}

// writeComment adds text that has no say in what fits.
func (d *document) writeComment(text string) {
	d.text = append(d.text, text...)
	d.zeroWidth += len(text)
}

// open starts a group.
func (d *document) open(kind groupKind) groupID {
	d.groups = append(d.groups, group{start: int32(len(d.breaks)), forced: int32(len(d.forced)), kind: kind})
	return groupID(len(d.groups) - 1)
}

// close ends a group.
func (d *document) close(id groupID) {
	g := &d.groups[id]
	g.end = int32(len(d.breaks))
	if int(g.forced) < len(d.forced) {
		g.state = broken
	}
}

// hug ends a group like close, after calling rest to write its last part. That part
// may span lines without breaking the group: only its first line has to fit.
func (d *document) hug(id groupID, rest func()) {
	d.close(id)
	first := len(d.forced)
	rest()
	d.groups[id].end = int32(len(d.breaks))
	if first < len(d.forced) {
		d.groups[id].end = d.forced[first]
	}
}

// addBreak marks the end of the text as a place to break.
func (d *document) addBreak(id groupID, s style) {
	if s&must != 0 {
		d.forced = append(d.forced, int32(len(d.breaks)))
		if id != noGroup {
			d.groups[id].state = broken
		}
	}
	d.breaks = append(d.breaks, lineBreak{
		offset: int32(len(d.text)), column: int32(len(d.text) - d.zeroWidth), group: id, style: s,
	})
	if s&space != 0 {
		d.text = append(d.text, ' ')
	}
}

// render appends the document to out, broken into lines, and empties it.
func (d *document) render(out []byte) []byte {
	d.addBreak(noGroup, 0) // where the last groups end
	var (
		copied       int32 // bytes of text
		line, indent int32
		shift        int32 // from a column of the document to one of the output
		continuation bool
	)
	for i := range len(d.breaks) - 1 {
		b := &d.breaks[i]
		if b.style&must != 0 || d.isBroken(b, line, shift) {
			out = append(out, d.text[copied:b.offset]...)
			copied, shift = b.offset, -b.column
			if b.style&space != 0 {
				copied, shift = copied+1, shift-1
			}
			if b.group != noGroup {
				indent, continuation = d.indentAt(b), false
			} else if b.style&continued != 0 && !continuation {
				indent, continuation = min(indent+step, maxIndent), true
			}
			out = appendLineEnd(out, b.style)
			if b.style&verbatim == 0 {
				out = append(out, spaces[:indent]...)
				shift += indent
			}
			line++
		}
		b.line, b.indent = line, indent
	}
	out = append(out, d.text[copied:]...)
	*d = document{text: d.text[:0], breaks: d.breaks[:0], groups: d.groups[:0], forced: d.forced[:0]}
	return out
}

const spaces = "                                                            " // maxIndent of them

func appendLineEnd(out []byte, s style) []byte {
	if len(out) == 0 {
		return out
	}
	if s&comma != 0 {
		out = append(out, ',')
	}
	if s&blank != 0 {
		out = append(out, '\n')
	}
	return append(out, '\n')
}

// isBroken reports whether b's group is broken, and decides that at its first break.
func (d *document) isBroken(b *lineBreak, line, shift int32) bool {
	g := &d.groups[b.group]
	if g.state != undecided {
		return g.state == broken
	}
	end := &d.breaks[g.end]
	endColumn := end.column
	if end.style&comma != 0 {
		endColumn++
	}
	startLine, _ := d.startOf(g)
	fits := line == startLine && endColumn+shift <= maxWidth
	if fits || g.kind == hanging && d.indentAt(b)+endColumn-(b.column+1) > maxWidth {
		g.state = flat
	} else {
		g.state = broken
	}
	return g.state == broken
}

// startOf returns the output line on which g starts.
func (d *document) startOf(g *group) (line, indent int32) {
	if g.start == 0 {
		return 0, 0
	}
	before := &d.breaks[g.start-1]
	return before.line, before.indent
}

// indentAt returns the indentation of the line that b starts.
func (d *document) indentAt(b *lineBreak) int32 {
	g := &d.groups[b.group]
	_, indent := d.startOf(g)
	if g.kind == margin {
		indent = 0
	}
	if g.kind == flush || b.style&outdent != 0 {
		return indent
	}
	return min(indent+step, maxIndent)
}
