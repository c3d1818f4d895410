package lalr

import (
	"context"
	"iter"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// Parse runs a parser on a file's tokens, and returns the errors in order.
//
// The function run calls the generated parser, with a lexer that reads from the
// [Input]. After a syntax error Parse ranges over tokens again, repairs them and
// calls run a second time, or with [Options.Confirm] more often. So tokens must
// be repeatable, run must start afresh each time, and the result of its last
// call is the one to keep.
//
// A file longer than [source.MaxSize] gets one error, and run is not called.
func (g *Grammar) Parse(file *source.File, tokens iter.Seq[Token], run func(*Input)) diag.List {
	return g.ParseWith(parse.Options{}, file, tokens, run)
}

// ParseWith is like [Grammar.Parse], but may be cancelled, or stop at the first error.
// Then run is not called again, and its result is that of a parse which failed.
func (g *Grammar) ParseWith(opts parse.Options, file *source.File, tokens iter.Seq[Token], run func(*Input)) diag.List {
	return g.parse(&job{opts: opts, file: file, tokens: tokens, run: run, confirms: g.opts.Confirm || g.opts.Examples != nil})
}

// A job is the parse of one file.
type job struct {
	opts        parse.Options
	file        *source.File
	tokens      iter.Seq[Token]
	run         func(*Input)
	confirms    bool
	lexerErrors map[source.Span]string // the lexer's own messages for bad tokens

	// After an error:
	*Recovery
	repaired []source.Span
	refusals []refusal            // in the latest run on the tokens as they now are
	standing map[source.Span]bool // the refusals that no repair undoes
	reread   int                  // how many tokens the real parser has read, to confirm repairs
}

func (g *Grammar) parse(j *job) diag.List {
	if len(j.file.Text()) > source.MaxSize {
		return diag.List{diag.Errorf(j.file, source.Span{}, "limit", "the file is larger than %d MiB", source.MaxSize>>20)}
	}
	if j.opts.Context == nil {
		j.opts.Context = context.Background()
	}
	first := j.runOn(g, &Input{}, func(yield func(Token, Origin) bool) {
		index := 0
		for tok := range j.tokens {
			if !yield(tok, Origin{Index: index}) {
				return
			}
			index++
		}
	})
	if !first.failed || j.opts.Context.Err() != nil {
		return j.result(first)
	}

	j.Recovery, j.refusals, j.standing = g.newRecovery(j.opts, j.file), first.refusals, map[source.Span]bool{}
	if j.lexerErrors != nil {
		j.engine.Words.Unreadable = j.unreadable
	}
	j.load(j.tokens, j.repairAll)
	j.repairAll()
	last := &Input{errors: j.Finish(), repaired: j.repaired}
	isUnchanged := len(last.errors) == 0 && j.reread == 0 && len(g.opts.Soft) == 0 && g.opts.Layout.Newline == 0
	switch {
	case isUnchanged: // It was an action that called Error.
		return j.result(first)
	case len(last.errors) == 0 || !j.opts.FirstError && j.opts.Context.Err() == nil:
		last.stuck = !j.engine.Accepts()
		j.runOn(g, last, j.mended(j.engine.Mended()))
	}
	return j.result(last)
}

// result returns the errors of the last run.
func (j *job) result(in *Input) diag.List {
	if ctx := j.opts.Context; ctx.Err() != nil {
		d := diag.Errorf(j.file, in.last, "cancelled", "the parse was stopped: %v", context.Cause(ctx))
		d.More, d.Unchecked = true, true
		return diag.List{d}
	}
	in.errors.Sort()
	return in.errors.Trim()
}

func (j *job) unreadable(file *source.File, span source.Span) string {
	if message := j.lexerErrors[span]; message != "" || j.g.opts.Unreadable == nil {
		return message
	}
	return j.g.opts.Unreadable(file, span)
}

// runOn runs the parser on some tokens, through an input, which it returns.
func (j *job) runOn(g *Grammar, in *Input, tokens iter.Seq2[Token, Origin]) *Input {
	pull, stop := iter.Pull(batches(j.opts.Context, tokens))
	defer stop()
	in.file, in.grammar, in.pull = j.file, g, pull
	if g.opts.Start != 0 {
		in.batch = []sourced{{Token{Code: g.opts.Start}, Origin{Index: -1}}}
	}
	j.run(in)
	return in
}

// repairAll repairs the errors among the tokens that are ready.
func (j *job) repairAll() {
	for {
		if j.confirms && j.repairRefusal() {
			continue
		}
		if !j.Next() {
			return
		}
		v := j.choose()
		j.report(v, j.engine.Explain(v.repair))
	}
}

func (j *job) report(v verdict, d diag.Diagnostic) {
	for _, e := range v.repair.Edits {
		j.repaired = append(j.repaired, j.engine.Span(e.At, e.End))
	}
	j.refusals = v.refusals
	j.engine.Report(v.repair, d)
	if v.stopsEarly {
		j.engine.Stop()
	}
}

// A sourced is a token and its origin.
type sourced struct {
	Token
	origin Origin
}

// batches yields tokens many at a time, since each switch of iter.Pull costs more
// than a token does. A batch is valid until the next. They end once a context is done.
func batches(ctx context.Context, tokens iter.Seq2[Token, Origin]) iter.Seq[[]sourced] {
	return func(yield func([]sourced) bool) {
		batch := make([]sourced, 0, 128)
		for tok, origin := range tokens {
			batch = append(batch, sourced{tok, origin})
			if len(batch) < cap(batch) {
				continue
			}
			if !yield(batch) || ctx.Err() != nil {
				return
			}
			batch = batch[:0]
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}
