package diag

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// WriteShort writes one line for each diagnostic, "file:line:column:
// error[code]: message", which editors can jump to.
func (l List) WriteShort(w io.Writer) error {
	if len(l) == 0 {
		return nil
	}
	_, err := fmt.Fprintln(w, l.Error())
	return err
}

// WriteText writes each diagnostic for a person to read: the message, the
// source with carets and labels, the hint and the fix, and then a blank line.
// With color it uses ANSI escape sequences.
//
// A long line is cut to a window and a long span to its ends, so neither adds
// to the time or the output.
func (l List) WriteText(w io.Writer, color bool) error {
	p := printer{out: bufio.NewWriter(w), color: color}
	for _, d := range l {
		p.diagnostic(d)
	}
	return p.out.Flush()
}

func moreNote(d Diagnostic) string {
	if d.File == nil {
		return d.Omission()
	}
	return Escape(d.File.Name()) + ": " + d.Omission()
}

// A style holds the parameters of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold   style = "1"
	red    style = "1;31"
	yellow style = "1;33"
	blue   style = "1;34"
)

// A printer writes diagnostics as text. Its writer keeps the first error.
type printer struct {
	out   *bufio.Writer
	color bool

	// For the diagnostic in hand:
	accent style // of its severity
	gutter int   // the width of its largest line number
}

func (p *printer) diagnostic(d Diagnostic) {
	excerpts := excerptsOf(d)
	p.accent, p.gutter = red, 0
	if d.Severity == Warning {
		p.accent = yellow
	}
	for _, e := range excerpts {
		p.gutter = max(p.gutter, len(strconv.Itoa(e.marks[len(e.marks)-1].line)))
	}

	kind := fmt.Sprintf("%s[%s]", d.Severity, Escape(d.Code))
	fmt.Fprintln(p.out, p.paint(p.accent, kind)+p.paint(bold, ": "+Escape(d.Message)))
	arrow := "-->"
	for _, e := range excerpts {
		fmt.Fprintf(p.out, "%*s%s %s\n", p.gutter, "", p.paint(blue, arrow), Escape(e.file.Position(e.at).String()))
		p.row("", "")
		p.excerpt(e)
		arrow = ":::"
	}
	p.note("hint", d.Hint)
	saysFix := func(label Label) bool { return label.Message == d.Fix.Message }
	if d.Fix != nil && (d.File == nil || d.Fix.Message != caption(d) && !slices.ContainsFunc(d.Labels, saysFix)) {
		p.note("fix", d.Fix.Message)
	}
	fmt.Fprintln(p.out)
	if d.More {
		fmt.Fprintf(p.out, "%s\n\n", p.paint(bold, moreNote(d)))
	}
}

// excerpt writes the marked lines of one file. It fills a gap of one line,
// which takes no more room than saying that there is a gap.
func (p *printer) excerpt(e excerpt) {
	previous := e.marks[0].line
	for marks := e.marks; len(marks) > 0; {
		line := marks[0].line
		if line == previous+2 {
			skipped := e.file.Line(line - 1)
			p.row(strconv.Itoa(line-1), newWindow(e.file, skipped, skipped.Start).String())
		} else if line > previous+2 {
			fmt.Fprintln(p.out, p.paint(blue, "..."))
		}
		win := newWindow(e.file, e.file.Line(line), marks[0].span.Start)
		n := 1
		for n < len(marks) && marks[n].line == line && win.shows(marks[n].span.Start) {
			n++
		}
		p.row(strconv.Itoa(line), win.String())
		p.underline(win, marks[:n])
		marks, previous = marks[n:], line
	}
}

// underline writes the rows below a line of source. The last mark's text stands
// beside it, if nothing is drawn further right; the others hang below their marks.
func (p *printer) underline(win window, marks []mark) {
	var strokes []byte
	for _, m := range marks {
		from, to := win.columns(m.span)
		for len(strokes) < to {
			strokes = append(strokes, ' ')
		}
		for i := from; i < to; i++ {
			if m.primary {
				strokes[i] = '^'
			} else if strokes[i] == ' ' {
				strokes[i] = '-'
			}
		}
	}
	first := p.paintStrokes(string(strokes))
	var hanging []mark
	for i, m := range marks {
		if m.text == "" {
			continue
		}
		if _, to := win.columns(m.span); i == len(marks)-1 && to == len(strokes) {
			first += " " + p.paint(p.styleOf(m), Escape(m.text))
		} else {
			hanging = append(hanging, m)
		}
	}
	p.row("", first)
	if len(hanging) > 0 {
		p.row("", p.hang(win, hanging, "|"))
	}
	for n := len(hanging); n > 0; n-- {
		p.row("", p.hang(win, hanging[:n], Escape(hanging[n-1].text)))
	}
}

// hang returns a row with text under the last mark and a bar under the others.
func (p *printer) hang(win window, marks []mark, text string) string {
	last := marks[len(marks)-1]
	end, _ := win.columns(last.span)
	row, width := "", 0
	for _, m := range marks {
		if column, _ := win.columns(m.span); width <= column && column < end {
			row += strings.Repeat(" ", column-width) + p.paint(p.styleOf(m), "|")
			width = column + 1
		}
	}
	return row + strings.Repeat(" ", max(end-width, 0)) + p.paint(p.styleOf(last), text)
}

// row writes text to the right of the gutter.
func (p *printer) row(number, text string) {
	margin := p.paint(blue, fmt.Sprintf("%*s |", p.gutter, number))
	fmt.Fprintln(p.out, strings.TrimRight(margin+" "+text, " "))
}

// note writes text below the excerpts, with its later lines aligned to the first.
func (p *printer) note(kind, text string) {
	lead := p.paint(blue, "=") + " " + p.paint(bold, kind+":")
	for line := range strings.Lines(text) {
		line = fmt.Sprintf("%*s %s %s", p.gutter, "", lead, visible(strings.TrimRight(line, "\r\n")))
		fmt.Fprintln(p.out, strings.TrimRight(line, " "))
		lead = strings.Repeat(" ", len("= "+kind+":"))
	}
}

func (p *printer) styleOf(m mark) style {
	if m.primary {
		return p.accent
	}
	return blue
}

// paintStrokes colors each run of carets or dashes.
func (p *printer) paintStrokes(strokes string) string {
	var out strings.Builder
	for strokes != "" {
		rest := strings.TrimLeft(strokes, strokes[:1])
		switch run := strokes[:len(strokes)-len(rest)]; run[0] {
		case '^':
			out.WriteString(p.paint(p.accent, run))
		case '-':
			out.WriteString(p.paint(blue, run))
		default:
			out.WriteString(run)
		}
		strokes = rest
	}
	return out.String()
}

func (p *printer) paint(s style, text string) string {
	if !p.color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
