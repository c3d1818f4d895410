package lr

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr/flat"
)

// A Parser is a grammar's tables, and the shapes of its tree. The tables must
// be unable to reduce for ever, which letyacc checks.
type Parser struct {
	Tables
	Shapes  []Shape // by rule
	Records bool    // for actions: list reductions in the builder, in place of making nodes

	// Code is the automaton as Go code, or nil. It does what [Parser.loop] does.
	Code func(*Builder)
}

// A Shape says what a rule adds to a tree.
type Shape struct {
	Node   uint16   // the kind of its node, or 0 if it makes none
	Fields []uint16 // the field of each symbol; nil if none has one
}

// A Start is an entry point.
type Start struct {
	Token uint16 // what the parser reads first to choose it; 0 if there is only one
	Root  uint16 // the kind of the root, where the start rule makes no node

	Wrapped bool // a generated rule wraps the start rule, and so is reduced after it
	Unended bool // the start rule cannot end in a token of %layout, so the last line gets no NEWLINE
}

// A Source gives a parser its tokens.
type Source interface {
	// Read appends at least one token, and finally an End. It is called only once the
	// parser has read all the earlier tokens. A false result stops the parse.
	Read(b *Builder) bool
}

// A Job is one parse.
type Job struct {
	Start    Start
	Source   Source // it may be nil if the builder has all the tokens
	MaxDepth int    // the most symbols that the stack may hold
	Observer
}

// An Observer traces a parse. Any of its functions may be nil.
type Observer struct {
	OnMove func(state int32, move Move, token int32) // each move of the winning reading, except Choose
	OnFork func(Fork)                                // for each token that is read ahead, the fork that caused that
	OnTie  func(Tie)                                 // each tie within the winning reading
}

// An Outcome says how a parse ended.
type Outcome uint8

// After any outcome but Done, the builder's At is the token at which it ended.
const (
	running      Outcome = iota
	Done                 // the input is accepted
	Refused              // a syntax error
	Stopped              // the source gave no more tokens
	TooDeep              // the stack passed the job's MaxDepth
	TooAmbiguous         // forks passed their budget of work; see [Builder.ForkedRule]
)

// A parse is the part of a Builder that lasts for one job.
type parse struct {
	parser *Parser
	job    *Job
	last   [2]int32 // the latest two rules that were reduced on the End
	speculation
}

// Parse reads tokens into b, and fills its nodes or its reductions. It inserts
// the tokens of "%insert ... before", and sets the kinds of soft words to what
// they were read as. If it fails, the nodes so far have no root.
func (p *Parser) Parse(b *Builder, job *Job) Outcome {
	b.parser, b.job = p, job
	b.speculation.reset(&p.Tables)
	b.Stack, b.At = append(b.Stack[:0], Frame{}), 0
	if job.Start.Token != 0 {
		b.Stack = append(b.Stack, Frame{State: p.Move(0, job.Start.Token).Target()})
	}
	b.clipStack()

	outcome := running
	for outcome == running {
		outcome = b.advance()
	}
	if outcome != Done || p.Records {
		return outcome
	}
	rule := b.last[1]
	if job.Start.Wrapped {
		rule = b.last[0]
	}
	if p.Shapes[rule].Node == 0 {
		b.Nodes = append(b.Nodes, flat.Node{Kind: job.Start.Root, End: b.At})
	}
	return Done
}

// advance reads as many tokens as a fast loop can, and then one more.
func (b *Builder) advance() Outcome {
	hasToken := b.has(b.At)
	switch {
	case b.stepper.budget < 0: // the lexer's queries have used it up, and their answers are void
		return TooAmbiguous
	case !hasToken:
		return Stopped
	}
	b.Ready = int32(len(b.Tokens))
	if b.Tokens[b.Ready-1].Kind == flat.End {
		b.Ready--
	}
	switch {
	case b.At == b.Ready || b.job.OnMove != nil:
	case b.parser.Code != nil:
		b.parser.Code(b)
	default:
		b.parser.loop(b)
	}
	if b.PendingRule != 0 {
		b.reduce(b.PendingRule)
		b.PendingRule = 0
	}
	if int(b.At) == len(b.Tokens) {
		return running
	}
	return b.readToken()
}

// has reports whether there is a token at an index, and reads more from the source if need be.
func (b *Builder) has(at int32) bool { return int(at) < len(b.Tokens) || b.job.Source.Read(b) }

// readToken makes moves until it has shifted a token. It is the reference
// parser: it handles every kind of move, and the fast loops must agree with it.
func (b *Builder) readToken() Outcome {
	p := b.parser
	for {
		top := &b.Stack[len(b.Stack)-1]
		move := p.Move(top.State, b.Tokens[b.At].Kind)
		if move.Op() == Choose {
			move = b.choose(top.State, move, b.At)
		}
		if move.Op() == Choose {
			if outcome := b.decide(); outcome != running {
				return outcome
			}
			continue
		}
		if move.Op() == Fail && b.mayInsert(b.At) {
			b.insert(b.At)
			continue
		}
		if b.job.OnMove != nil {
			b.job.OnMove(top.State, move, b.At)
		}
		switch move.Op() {
		case Fail:
			return Refused
		case Accept:
			return Done
		case Refine:
			top.State = move.Target()
		case Shift:
			if !b.push(move.Target()) {
				return TooDeep
			}
			b.At++
			return running
		case Reduce:
			if p.Rules[move.Target()].Length == 0 && !b.push(0) {
				return TooDeep
			}
			b.reduce(move.Target())
		}
	}
}

// push starts a symbol at the next token, unless the stack is full.
func (b *Builder) push(state int32) bool {
	if len(b.Stack) > b.job.MaxDepth {
		return false
	}
	b.Stack = append(b.Stack, Frame{State: state, Token: b.At, Node: int32(len(b.Nodes))})
	b.clipStack()
	return true
}

// clipStack limits the stack's capacity to MaxDepth, since the fast loops check only the capacity.
func (b *Builder) clipStack() {
	if cap(b.Stack)-1 > b.job.MaxDepth {
		b.Stack = b.Stack[:len(b.Stack):max(b.job.MaxDepth+1, len(b.Stack))]
	}
}

// reduce applies a rule. For an empty rule, the caller must first push a frame.
func (b *Builder) reduce(number int32) {
	p, rule := b.parser, b.parser.Rules[number]
	first := len(b.Stack) - max(int(rule.Length), 1)
	shape, from := &p.Shapes[number], b.Stack[first]
	b.nameSymbols(b.Nodes, b.Stack[first:], b.At, shape.Fields)
	switch {
	case shape.Node == 0:
	case p.Records:
		b.Reductions = append(b.Reductions, Reduction{number, b.At})
	default:
		b.Nodes = appendNode(b.Nodes, shape.Node, from, b.At)
	}
	b.Stack = b.Stack[:first+1]
	b.Stack[first].State = p.Goto(b.Stack[first-1].State, rule.Left)
	b.last = [2]int32{b.last[1], number}
}

// mayInsert reports whether the token of "%insert ... before" may still be put in at an index.
func (b *Builder) mayInsert(at int32) bool {
	return b.parser.Insert != 0 && at >= b.insertFrom && b.parser.MayInsert(b.symbol(at))
}

// insert puts that token in, at the end of the token before. It shares the gap of the token after.
func (b *Builder) insert(at int32) {
	var offset int32
	if at > 0 {
		offset = b.Tokens[at-1].End
	}
	b.Tokens = slices.Insert(b.Tokens, int(at), flat.Token{Start: offset, End: offset, Kind: b.parser.Insert})
	if b.Gaps != nil {
		b.Gaps = slices.Insert(b.Gaps, int(at), b.Gaps[at])
		b.Inserted = append(b.Inserted, at)
	}
	b.insertFrom = at + 2
}
