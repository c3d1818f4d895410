package lr

import "github.com/letlang-go/letc/internal/lr/flat"

// Soften adds soft words to tables that came from goyacc; see [Tables.Soft]. Every
// state gets a new row, in which the move on each soft word is wrapped in a Choose.
func (t *Tables) Soften(soft []uint16) {
	t.Soft = soft
	choices := map[Move]Move{}
	for state := range int32(len(t.States)) {
		row := make([]Cell, len(soft))
		for kind := range row {
			move := t.Move(state, uint16(kind))
			if _, known := choices[move]; soft[kind] != 0 && !known {
				choices[move] = NewMove(Choose, int32(len(t.Choices)))
				t.Choices = append(t.Choices, nil)
				if move.Op() != Fail {
					t.Choices[len(t.Choices)-1] = []Option{{flat.AnyGap, move}}
				}
			}
			if soft[kind] != 0 {
				move = choices[move]
			}
			row[kind] = Cell{int32(kind), move}
		}
		t.States[state].Base = int32(len(t.Cells))
		t.Cells = append(t.Cells, row...)
	}
}
