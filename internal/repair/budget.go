package repair

import "github.com/letlang-go/letc/diag"

// The work that repair may do, in steps. A step is a move of the parser, or about
// as much other work. Reading the tokens once is not counted.
//
// Each error may take a share of what is left of the pool, so the first few are
// searched in depth, and each of a hundred is still searched.
const (
	poolSteps    = 2_000_000
	poolShare    = 5                           // the first error gets one of so many parts, the second one of twice as many, and so on
	leastSteps   = 20_000                      // for each error
	reserveSteps = diag.MaxErrors * leastSteps // past the pool, after which the rest of the file is not checked
	poolPerByte  = 4                           // added to the pool
)

// spent returns the steps that have gone into repairs.
func (r *Recovery) spent() int { return r.Parser.Steps - r.reading }

func (r *Recovery) pool() int { return poolSteps + poolPerByte*len(r.File.Text()) }

// allowance returns the steps that the current error may take.
func (r *Recovery) allowance() int {
	return max(min(r.pool()-r.spent(), poolSteps)/(poolShare*max(r.count, 1)), leastSteps)
}

// canAfford reports whether the lexer may read so many bytes again.
func (r *Recovery) canAfford(bytes int) bool {
	const stepsPerByte = 4
	return bytes*stepsPerByte <= max(r.pool()-r.spent(), leastSteps)
}

// Exhausted reports whether no more errors are repaired: there have been too many,
// they have used up the budget, or the caller wants no more. The one repair on
// offer then drops the rest of the input.
func (r *Recovery) Exhausted() bool {
	isOver := r.count > diag.MaxErrors || r.spent() > r.pool()+reserveSteps
	return isOver || r.opts.FirstOnly || r.tooDeep || r.isCancelled()
}

func (r *Recovery) isCancelled() bool { return r.opts.Context != nil && r.opts.Context.Err() != nil }
