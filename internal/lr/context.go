package lr

import "github.com/letlang-go/letc/internal/lr/flat"

// This file makes a Builder the [flat.Context] of its lexer.

// Takes is part of [flat.Context].
func (b *Builder) Takes(kind uint16, gap flat.Gap) bool { return b.readings().Takes(kind, gap) }

// TakesAfterInsertion is part of [flat.Context].
func (b *Builder) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	return b.readings().TakesAfterInsertion(kind, gap)
}

// After is part of [flat.Predictor].
func (b *Builder) After(kind uint16, gap flat.Gap) flat.Predictor {
	return b.readings().After(kind, gap)
}

func (b *Builder) readings() readings { return readings{&b.stepper, b.stepperStack()} }

// readings is a stack of the parser's stepper, on which tokens are tried and leave no history.
type readings struct {
	stepper *Stepper
	top     Stack
}

func (r readings) Takes(kind uint16, gap flat.Gap) bool {
	defer r.stepper.Release(r.stepper.Mark())
	return r.try((*Stepper).read, kind, gap) != Rejected
}

func (r readings) TakesAfterInsertion(kind uint16, gap flat.Gap) bool {
	defer r.stepper.Release(r.stepper.Mark())
	return r.stepper.MayInsert(NewSymbol(kind, gap)) && r.try((*Stepper).readAfterInsertion, kind, gap) != Rejected
}

func (r readings) After(kind uint16, gap flat.Gap) flat.Predictor {
	r.stepper.allowance += ForkWorkPerToken
	if next := r.try((*Stepper).Step, kind, gap); next != Rejected {
		r.top = next
	}
	return r
}

func (r readings) try(step func(*Stepper, Stack, Symbol) Stack, kind uint16, gap flat.Gap) Stack {
	s, history := r.stepper, r.stepper.history
	s.history = nil
	next := step(s, r.top, s.typed(kind, gap))
	s.history = history
	return next
}
