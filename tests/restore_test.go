package tests

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/lexer"
)

// realVictims returns programs that no generator wrote, and that repair does not learn from.
func realVictims(t *testing.T) (all []victim) {
	for _, pattern := range []string{"peer/run/*.let", "../internal/letlang/runtime/std/testdata/*.let"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("no programs in %s: %v", pattern, err)
		}
		for _, path := range paths {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, newVictim(t, src))
		}
	}
	return all
}

func kindsOf(src []byte) (kinds []lexer.Kind) {
	for tok := range lexer.Tokens(src) {
		kinds = append(kinds, tok.Kind)
	}
	return kinds
}

// checkRestored checks how often the fixes of one mistake put back the original kinds of token.
func checkRestored(t *testing.T, programs []victim, want float64) {
	const trials = 1500
	rng, restored := rand.New(rand.NewPCG(4, 4)), 0
	for i := range trials {
		v := programs[i%len(programs)]
		src := v.withOneMistake(rng)
		if slices.Equal(kindsOf(diag.Apply(src, syntaxErrors(src).Edits())), kindsOf(v.src)) {
			restored++
		}
	}
	rate := 100 * float64(restored) / trials
	t.Logf("%.1f%% of %d are restored", rate, trials)
	if rate < want {
		t.Errorf("want %v%%", want)
	}
}

func TestFixesRestoreGeneratedPrograms(t *testing.T) {
	t.Parallel()
	checkRestored(t, victims(t, 100, 2000), 79)
}

func TestFixesRestoreRealPrograms(t *testing.T) {
	t.Parallel()
	checkRestored(t, realVictims(t), 79)
}
