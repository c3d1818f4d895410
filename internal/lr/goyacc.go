package lr

import (
	"errors"
	"math"
	"slices"
)

// Goyacc holds the arrays of a parser that goyacc generated, by their names there.
type Goyacc struct {
	Exca, Act, Pact, Pgo, R1, R2, Chk, Def []int32
	Flag                                   int
}

// Numbers with a fixed meaning in goyacc's arrays.
const (
	hasExceptions = -2 // in Def
	rowStart      = -1 // in Exca, before a state
	rowEnd        = -2 // in Exca, before that state's default
)

// NoBase is the base of a row that has only its default.
const NoBase = math.MinInt32 / 2

var errArrays = errors.New("the tables are incomplete, or come from different parsers")

// Tables returns the same moves in this package's format. The cells start as
// goyacc's own, and each state with exceptions gets a new row after them.
func (y Goyacc) Tables() (*Tables, error) {
	states, rules := len(y.Def), len(y.R1)
	within := func(table []int32, low, high int) bool {
		return len(table) > 0 && int(slices.Min(table)) >= low && int(slices.Max(table)) < high
	}
	sameLengths := len(y.Pact) == states && len(y.Chk) == states && len(y.R2) == rules && len(y.Exca)%2 == 0
	inRange := within(y.Def, hasExceptions, rules) && within(y.Act, 0, states) && within(y.R1, 0, len(y.Pgo)) && within(y.Pgo, 0, len(y.Act))
	if !sameLengths || !inRange || y.Flag >= 0 {
		return nil, errArrays
	}

	t := &Tables{Entries: y.Chk}
	for rule, left := range y.R1 {
		t.Rules = append(t.Rules, Rule{left, y.R2[rule]})
	}
	for _, state := range y.Act {
		t.Cells = append(t.Cells, Cell{y.Chk[state], NewMove(Shift, state)})
	}
	for _, base := range y.Pgo {
		t.Gotos = append(t.Gotos, Row{base + 1, t.Cells[base].Move})
	}
	for state, base := range y.Pact {
		if int(base) <= y.Flag {
			base = NoBase
		}
		t.States = append(t.States, Row{base, goyaccMove(y.Def[state])})
	}
	if !y.addExceptions(t) {
		return nil, errArrays
	}
	return t, nil
}

// goyaccMove translates an entry of Def or Exca.
func goyaccMove(action int32) Move {
	switch {
	case action > 0:
		return NewMove(Reduce, action)
	case action < 0:
		return NewMove(Accept, 0)
	}
	return 0
}

// addExceptions reports whether Exca has a whole row for each state that needs one.
func (y Goyacc) addExceptions(t *Tables) bool {
	width := slices.Max(y.Chk) + 1
	for pair := range slices.Chunk(y.Exca, 2) {
		width = max(width, pair[0]+1)
	}
	// A column past a row's end must not find a shift of the next row. It cannot,
	// since that cell's symbol is less than the column.
	missing := 0
	for _, action := range y.Def {
		if action == hasExceptions {
			missing++
		}
	}
	var state int32
	var row []Cell
	for pair := range slices.Chunk(y.Exca, 2) {
		switch kind, action := pair[0], pair[1]; {
		case kind == rowStart:
			if action < 0 || int(action) >= len(y.Def) {
				return false
			}
			state, row = action, make([]Cell, width)
		case row == nil || kind < rowEnd || int(action) >= len(y.R1):
			return false
		case kind == rowEnd:
			for column := range width {
				if move := t.Move(state, uint16(column)); move.Op() == Shift {
					row[column] = Cell{column, move}
				}
			}
			t.States[state] = Row{int32(len(t.Cells)), goyaccMove(action)}
			t.Cells = append(t.Cells, row...)
			missing--
		default:
			row[kind] = Cell{kind, goyaccMove(action)}
		}
	}
	return missing == 0
}
