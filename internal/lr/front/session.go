package front

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

// A session is the parse of one file. Its memory is kept for the next.
type session struct {
	lr.Builder
	language *Language
	file     *source.File
	start    int
	opts     Options

	job  lr.Job
	feed feed
	list tokenList
}

// sessions holds a pool for each size of text, by powers of four. So the memory
// for a large text is given back once only small ones come.
var sessions [8]sync.Pool

func poolFor(file *source.File) *sync.Pool {
	const smallest = 16 // in bits
	size := min(len(file.Text()), source.MaxSize)
	return &sessions[(bits.Len(uint(size>>smallest))+1)/2]
}

func newSession(l *Language, file *source.File, start int, opts *Options) *session {
	s, _ := poolFor(file).Get().(*session)
	if s == nil {
		s = new(session)
	}
	s.language, s.file, s.start, s.opts = l, file, start, *opts
	s.opts.Tokens = replayable(opts.Tokens)
	s.opts.MaxDepth = cmp.Or(max(opts.MaxDepth, 0), l.MaxDepth, parse.DefaultMaxDepth)
	return s
}

// release ends the session, after which its arrays must not be used.
func (s *session) release() {
	pool := poolFor(s.file)
	s.Reset()
	s.file, s.opts = nil, Options{}
	pool.Put(s)
}

func (s *session) isCancelled() bool { return s.opts.Context != nil && s.opts.Context.Err() != nil }

// smallBatch is the number of tokens lexed at a time for a parser that inserts tokens,
// since each insertion moves the rest of the batch.
const smallBatch = 128

// parseText runs the parser on the lexer: the plain one if asked, and else the generated one.
func (s *session) parseText(plain bool) lr.Outcome {
	const bytesPerToken = 4 // few texts are denser, so the arrays seldom have to grow
	s.Reset()
	room := len(s.file.Text())/bytesPerToken + 16
	s.Tokens = slices.Grow(s.Tokens, room)
	if !s.language.Parser.Records {
		s.Nodes = slices.Grow(s.Nodes, room)
	}
	s.feed.open(s.language, s.file, s.start, s.opts.Tokens, plain)
	defer s.feed.close()
	s.feed.Context = &s.Builder
	if s.language.Parser.Insert != 0 {
		s.feed.Batch = smallBatch
	}
	return s.parse(s)
}

// Read makes a session the [lr.Source] of its lexer's tokens.
func (s *session) Read(b *lr.Builder) bool {
	before := b.Stream
	if !s.isCancelled() && s.feed.read(&b.Stream) {
		return true
	}
	b.Stream = before
	return false
}

// parseList runs the parser on some tokens, of which the last is the End. If
// gaps is not nil, it has the gap before each of them. The builder keeps its
// skipped text, and gets all the tokens even if the parse fails.
func (s *session) parseList(tokens []flat.Token, gaps []flat.Gap) lr.Outcome {
	skipped := s.Skipped
	s.Reset()
	s.Skipped, s.list = skipped, tokenList{tokens, gaps}
	outcome := s.parse(&s.list)
	s.Tokens, s.list = append(s.Tokens, s.list.tokens...), tokenList{}
	return outcome
}

func (s *session) parse(from lr.Source) lr.Outcome {
	s.job.Start, s.job.Source, s.job.MaxDepth = s.language.Starts[s.start], from, s.opts.MaxDepth
	if s.opts.Watch != nil {
		s.job.Observer = s.opts.Watch()
		defer func() { s.job.Observer = lr.Observer{} }()
	}
	s.Text = s.file.Text()
	return s.language.Parser.Parse(&s.Builder, &s.job)
}

// A tokenList is the [lr.Source] of tokens that are known already.
type tokenList struct {
	tokens []flat.Token
	gaps   []flat.Gap
}

func (l *tokenList) Read(b *lr.Builder) bool {
	count := min(len(l.tokens), smallBatch)
	b.Tokens, l.tokens = append(b.Tokens, l.tokens[:count]...), l.tokens[count:]
	if l.gaps != nil {
		b.Gaps, l.gaps = append(b.Gaps, l.gaps[:count]...), l.gaps[count:]
	}
	return true
}
