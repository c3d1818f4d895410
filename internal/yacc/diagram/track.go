// Package diagram draws a grammar's rules as railroad diagrams in SVG, and puts
// them on one page.
package diagram

import (
	"fmt"
	"html"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/letlang-go/letc/diag"
)

// Sizes, in pixels.
const (
	radius    = 10 // of a bend
	gap       = 10 // between two parts
	halfBox   = 12
	letter    = 8 // the width of one in a box
	small     = 7 // and in a caption
	caption   = 13
	lineWidth = 860 // past which a sequence goes on below
)

// A track is a part of a diagram. The rail enters at its left and leaves at its
// right, on one level, and the rest reaches so far above and below that.
type track struct {
	width, above, below int
	draw                func(c *canvas, x, y int)
}

// A canvas collects the rails as one path, and the boxes and words over it.
type canvas struct {
	rails, marks strings.Builder
}

func (c *canvas) rail(x, y int, format string, args ...any) {
	fmt.Fprintf(&c.rails, "M%d %d"+format, append([]any{x, y}, args...)...)
}

// bend is a quarter circle that moves by a radius in the given directions. Its sweep is 1 for clockwise, or 0.
func bend(dx, dy, sweep int) string {
	return fmt.Sprintf("a%d %[1]d 0 0 %d %d %d", radius, sweep, dx*radius, dy*radius)
}

// The bends, by the direction before and after.
var (
	rightDown, downRight = bend(1, 1, 1), bend(1, 1, 0)
	rightUp, upRight     = bend(1, -1, 0), bend(1, -1, 1)
	downLeft, leftDown   = bend(-1, 1, 1), bend(-1, 1, 0)
	leftUp               = bend(-1, -1, 1)
)

func (c *canvas) text(x, y int, class, text string) {
	fmt.Fprintf(&c.marks, `<text x="%d" y="%d" class="%s">%s</text>`, x, y, class, html.EscapeString(text))
}

// place draws a track at the left of a width, with a rail to fill the rest.
func (c *canvas) place(t track, x, y, width int) {
	t.draw(c, x, y)
	if width > t.width {
		c.rail(x+t.width, y, "h%d", width-t.width)
	}
}

// printable returns a text as it is shown, and its width in letters.
func printable(text string) (string, int) {
	text = runewidth.Truncate(diag.Escape(text), 80, "…")
	return text, runewidth.StringWidth(text)
}

var nothing = track{draw: func(*canvas, int, int) {}}

// box is a symbol. It links to an anchor, unless that is empty.
func box(text, class, anchor string) track {
	text, letters := printable(text)
	width := letters*letter + 2*gap
	corner := 3
	if class == "literal" || class == "token" {
		corner = halfBox
	}
	return track{width, halfBox, halfBox, func(c *canvas, x, y int) {
		if anchor != "" {
			fmt.Fprintf(&c.marks, `<a href="#%s">`, html.EscapeString(anchor))
			defer c.marks.WriteString("</a>")
		}
		fmt.Fprintf(&c.marks, `<rect x="%d" y="%d" width="%d" height="%d" rx="%d" class="%s"/>`, x, y-halfBox, width, 2*halfBox, corner, class)
		c.text(x+width/2, y+4, "symbol", text)
	}}
}

// word is a sign between the parts of a frame.
func word(text string) track {
	return track{2 * letter, halfBox, halfBox, func(c *canvas, x, y int) { c.text(x+letter, y+4, "symbol", text) }}
}

// framed puts a frame round parts that stand for one item, such as a rule and its arguments. No rail joins them.
func framed(class string, parts ...track) track {
	const margin = 4
	t := track{width: 2 * margin}
	for _, p := range parts {
		t.width, t.above, t.below = t.width+p.width, max(t.above, p.above+margin), max(t.below, p.below+margin)
	}
	t.draw = func(c *canvas, x, y int) {
		fmt.Fprintf(&c.marks, `<rect x="%d" y="%d" width="%d" height="%d" rx="6" class="%s"/>`, x, y-t.above, t.width, t.above+t.below, class)
		for _, p := range parts {
			p.draw(c, x+margin, y)
			x += p.width
		}
	}
	return t
}

// captioned puts some words over a track.
func captioned(t track, text, class string) track {
	text, letters := printable(text)
	width := max(t.width, letters*small)
	return track{width, t.above + caption, t.below, func(c *canvas, x, y int) {
		left := (width - t.width) / 2
		c.rail(x, y, "h%d", left)
		c.place(t, x+left, y, width-left)
		c.text(x+width/2, y-t.above-4, class, text)
	}}
}

// sequence joins tracks from left to right, on several lines if they are wide.
func sequence(parts ...track) track {
	var lines []track
	for len(parts) > 0 {
		n, width := 1, parts[0].width
		for ; n < len(parts) && width+gap+parts[n].width <= lineWidth; n++ {
			width += gap + parts[n].width
		}
		lines, parts = append(lines, line(parts[:n])), parts[n:]
	}
	switch len(lines) {
	case 0:
		return nothing
	case 1:
		return lines[0]
	}
	return folded(lines)
}

func line(parts []track) track {
	t := track{width: -gap}
	for _, p := range parts {
		t.width, t.above, t.below = t.width+gap+p.width, max(t.above, p.above), max(t.below, p.below)
	}
	t.draw = func(c *canvas, x, y int) {
		for _, p := range parts[:len(parts)-1] {
			c.place(p, x, y, p.width+gap)
			x += p.width + gap
		}
		parts[len(parts)-1].draw(c, x, y)
	}
	return t
}

// folded puts lines below each other. The rail runs back between them, and at last up again.
func folded(lines []track) track {
	inner, levels, turns := 0, make([]int, len(lines)), make([]int, len(lines))
	for i, l := range lines {
		inner = max(inner, l.width)
		if i > 0 {
			turns[i] = levels[i-1] + max(lines[i-1].below+gap, 2*radius)
			levels[i] = turns[i] + max(l.above+gap, 2*radius)
		}
	}
	last := len(lines) - 1
	return track{inner + 4*radius, lines[0].above, levels[last] + lines[last].below, func(c *canvas, x, y int) {
		c.rail(x, y, "h%d", radius)
		for i, l := range lines {
			c.place(l, x+radius, y+levels[i], inner)
			if i > 0 {
				c.rail(x+radius+inner, y+levels[i-1], rightDown+"V%d"+downLeft+"h%d"+leftDown+"V%d"+downRight, y+turns[i]-radius, -inner, y+levels[i]-radius)
			}
		}
		c.rail(x+radius+inner, y+levels[last], "h%d"+rightUp+"V%d"+upRight, radius, y+radius)
	}}
}

// choice puts its first track on the rail, and the others below.
func choice(options ...track) track {
	if len(options) == 1 {
		return options[0]
	}
	inner, levels := 0, make([]int, len(options))
	for i, o := range options {
		inner = max(inner, o.width)
		if i > 0 {
			levels[i] = levels[i-1] + max(options[i-1].below+gap+o.above, 2*radius)
		}
	}
	last := len(options) - 1
	return track{inner + 4*radius, options[0].above, levels[last] + options[last].below, func(c *canvas, x, y int) {
		c.rail(x, y, "h%d", 2*radius)
		c.place(options[0], x+2*radius, y, inner+2*radius)
		for i := 1; i <= last; i++ {
			c.rail(x, y, rightDown+"V%d"+downRight, y+levels[i]-radius)
			c.place(options[i], x+2*radius, y+levels[i], inner)
			c.rail(x+2*radius+inner, y+levels[i], rightUp+"V%d"+upRight, y+radius)
		}
	}}
}

// optional has a rail that passes over a track.
func optional(t track) track {
	rise := max(t.above+gap/2, 2*radius)
	return track{t.width + 4*radius, rise, t.below, func(c *canvas, x, y int) {
		c.rail(x, y, "h%d", 2*radius)
		c.place(t, x+2*radius, y, t.width+2*radius)
		c.rail(x, y, rightUp+"V%d"+upRight+"h%d"+rightDown+"V%d"+downRight, y-rise+radius, t.width, y-radius)
	}}
}

// loop has a rail that leads back below a track, through another.
func loop(t, back track) track {
	inner, drop := max(t.width, back.width), max(t.below+gap+back.above, 2*radius)
	return track{inner + 2*radius, t.above, drop + back.below, func(c *canvas, x, y int) {
		c.rail(x, y, "h%d", radius)
		c.place(t, x+radius, y, inner+radius)
		left := (inner - back.width) / 2
		c.rail(x+radius+inner, y, rightDown+"V%d"+downLeft, y+drop-radius)
		c.place(back, x+radius+left, y+drop, inner-left)
		c.rail(x+radius+left, y+drop, "h%d"+leftUp+"V%d"+upRight, -left, y+radius)
	}}
}

// svg returns the picture of a track, between two end marks.
func svg(t track, title string) string {
	const margin, stub = 6, 14
	var c canvas
	y := margin + max(t.above, halfBox)
	c.rail(margin, y-6, "v12m0 -6h%d", stub)
	t.draw(&c, margin+stub, y)
	c.rail(margin+stub+t.width, y, "h%dm0 -6v12", stub)
	width, height := t.width+2*(margin+stub), y+max(t.below, halfBox)+margin
	return fmt.Sprintf(`<svg class="railroad" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="group" aria-label="%s"><path d="%s"/>%s</svg>`,
		width, height, html.EscapeString(diag.Escape(title)), &c.rails, &c.marks)
}
