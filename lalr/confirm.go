package lalr

// The tables may take what an action then refuses. To confirm a repair, the real
// parser reads the whole input with that repair made, and what its actions
// report before the repair's reach counts against it.
//
// An action's refusal may also be the only sign of a slip: Lua's tables read
// `locl x = 1` as two statements. Then a repair is sought there too. But the
// action may be right about what was meant, so the repair stands only if it
// makes the text far likelier.

import (
	"slices"

	"github.com/letlang-go/letc/internal/repair/lang"
	"github.com/letlang-go/letc/source"
)

const (
	maxConfirmed = 24  // repairs of one error that the real parser reads
	maxPassed    = 256 // repairs that are looked at to find those
	nearTokens   = 8   // flaws within so many of each other are taken for one
)

// A refusal is an error that the real parser reported.
type refusal struct {
	span    source.Span
	offset  int32 // of the latest token that it had read
	message string
	syntax  bool // it came through [Input.Error]
}

// A verdict is what the real parser made of a repair.
type verdict struct {
	repair     *lang.Repair
	refusals   []refusal // all of them
	flaws      []int     // where those that count against the repair showed
	stopsEarly bool      // it succeeded without reading to the end, as an action may have it do
}

// beats reports whether a verdict has fewer flaws than another, or later ones.
func (v verdict) beats(other verdict) bool {
	if len(v.flaws) != len(other.flaws) || len(v.flaws) == 0 {
		return len(v.flaws) < len(other.flaws)
	}
	return v.flaws[0] > other.flaws[0]+nearTokens
}

// canConfirm reports whether the real parser may read more tokens to confirm repairs.
func (j *job) canConfirm() bool {
	return j.confirms && j.reread < 1<<18+8*len(j.Tokens()) && !j.engine.Exhausted()
}

// validate runs the real parser with a repair made.
func (j *job) validate(repair *lang.Repair) verdict {
	r := j.engine
	in := j.runOn(j.g, &Input{}, j.mended(r.Preview(repair.Edits, 0, len(r.Tokens))))
	j.reread += in.read + 128
	v := verdict{repair: repair, refusals: in.refusals, stopsEarly: len(in.refusals) == 0 && !in.ended && in.read > 0}
	for _, refused := range in.refusals {
		if at := r.TokenAt(refused.offset); at >= r.Floor() && at < repair.Reach && !j.standing[refused.span] {
			v.flaws = append(v.flaws, at)
		}
	}
	return v
}

// choose returns the best repair of the current error that the real parser
// takes, or else the least flawed of those that get as far as the best.
func (j *job) choose() verdict {
	if !j.canConfirm() {
		return verdict{repair: j.engine.Best()}
	}
	var best verdict
	confirmed, passed := 0, 0
	for repair := range j.engine.Repairs() {
		passed++
		if passed > maxPassed || confirmed > 0 && repair.Skips {
			break
		}
		if confirmed > 0 && repair.Reach < best.repair.Reach {
			continue
		}
		v := j.validate(repair)
		confirmed++
		// Flaws that two repairs share, far from both, are another mistake.
		unrelated := len(v.flaws) > 0 && v.flaws[0] > j.engine.At()+3*nearTokens && slices.Equal(v.flaws, best.flaws)
		if confirmed == 1 || v.beats(best) {
			best = v
		}
		if len(best.flaws) == 0 || unrelated || confirmed == maxConfirmed || !j.canConfirm() {
			break
		}
	}
	return best
}

// repairRefusal looks at each place before the next error where an action called
// [Input.Error]. It repairs the first that it can, and reports whether it did.
func (j *job) repairRefusal() bool {
	for _, refused := range j.refusals {
		if !refused.syntax || j.standing[refused.span] || !j.canConfirm() {
			continue
		}
		at, confirmed := j.engine.TokenAt(refused.offset), 0
		doubts, isDoubt := j.engine.Doubts(at)
		if !isDoubt {
			continue
		}
		for repair := range doubts {
			if v := j.validate(repair); len(v.flaws) == 0 || v.flaws[0] > at+nearTokens {
				d := j.engine.Explain(repair)
				if repair.Problem == nil {
					d.Code, d.Message, d.Hint = "syntax", refused.message, ""
				}
				j.report(v, d)
				return true
			}
			confirmed++
			if confirmed == maxConfirmed || !j.canConfirm() {
				break
			}
		}
		j.standing[refused.span] = true
	}
	return false
}
