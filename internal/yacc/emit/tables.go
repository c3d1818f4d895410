package emit

import (
	"fmt"
	"strings"

	"github.com/letlang-go/letc/internal/lr"
)

// writeParser writes the field Parser of a language. It is all plain data, so it costs nothing at start-up.
func writeParser(c *code, p *lr.Parser, asCode bool) {
	c.line("Parser: $$rt.Parser{")
	if asCode {
		c.line("Code: $$Build,")
	}
	if p.Records {
		c.line("Records: true,")
	}
	c.line("Shapes: []$$rt.Shape%s,", each(p.Shapes, shape))

	row := func(r lr.Row) string { return pair(r.Base, r.Default) }
	c.line("Tables: $$rt.Tables{")
	c.line("States: []$$rt.Row%s,", each(p.States, row))
	c.line("Gotos: []$$rt.Row%s,", each(p.Gotos, row))
	c.line("Cells: []$$rt.Cell%s,", each(p.Cells, func(c lr.Cell) string { return pair(c.Symbol, c.Move) }))
	c.line("Rules: []$$rt.Rule%s,", each(p.Rules, func(r lr.Rule) string { return pair(r.Left, r.Length) }))
	c.line("Entries: []int32%s,", numbers(p.Entries))
	if p.Choices != nil {
		option := func(o lr.Option) string { return pair(o.Gaps, o.Move) }
		c.line("Choices: [][]$$rt.Option%s,", each(p.Choices, func(options []lr.Option) string { return each(options, option) }))
	}
	if p.Soft != nil {
		c.line("Soft: []uint16%s,", numbers(p.Soft))
	}
	if p.Ranks != nil {
		c.line("Ranks: []$$rt.Rank%s,", each(p.Ranks, rank))
	}
	if p.Insert != 0 {
		c.line("Insert: %d, InsertBefore: []uint16%s,", p.Insert, numbers(p.InsertBefore))
	}
	if p.UsesGaps {
		c.line("UsesGaps: true,")
	}
	c.line("},\n},")
}

func pair[A, B ~int32 | ~uint8](a A, b B) string { return fmt.Sprintf("{%d, %d}", a, b) }

func shape(s lr.Shape) string {
	var fields []string
	if s.Node != 0 {
		fields = append(fields, fmt.Sprint("Node: ", s.Node))
	}
	if s.Fields != nil {
		fields = append(fields, "Fields: []uint16"+numbers(s.Fields))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func rank(r lr.Rank) string {
	fields := []string{fmt.Sprint("Alternative: ", r.Alternative)}
	if r.Dprec != 0 {
		fields = append(fields, fmt.Sprint("Dprec: ", r.Dprec))
	}
	if r.Paths != nil {
		fields = append(fields, "Paths: []int32"+numbers(r.Paths))
	}
	if r.Repeats {
		fields = append(fields, "Repeats: true")
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
