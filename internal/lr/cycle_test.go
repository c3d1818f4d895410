package lr

import "testing"

func TestAStepperRejectsEndlessReductions(t *testing.T) {
	// Each state reduces by the rule with its number, and each nonterminal leads to the state with its number.
	for name, rules := range map[string][]Rule{
		"a stack that grows":      {{1, 0}, {1, 0}},
		"a cycle of unit rules":   {{1, 0}, {2, 1}, {1, 1}},
		"a cycle with empty ones": {{1, 0}, {2, 0}, {3, 0}, {4, 0}, {2, 3}},
	} {
		tables := &Tables{Rules: rules}
		for i := range int32(len(rules)) {
			tables.States = append(tables.States, Row{NoBase, NewMove(Reduce, i)})
			tables.Gotos = append(tables.Gotos, Row{NoBase, NewMove(Shift, i)})
		}
		if s := NewStepper(tables, 0); s.Step(0, 4) != Rejected || s.Steps > 100 {
			t.Errorf("%s: it was not rejected, or only after %d steps", name, s.Steps)
		}
	}
}
