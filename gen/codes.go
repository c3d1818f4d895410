package gen

import (
	"github.com/letlang-go/letc/internal/letlang/idiom"
	"github.com/letlang-go/letc/lexer"
)

// codes gives the grammar's token for each kind.
var codes = [...]int32{
	lexer.EOF:     0,
	lexer.Invalid: yyPrivate + 1, // goyacc's $unk

	// A malformed literal passes for a good one, and the builder makes it a Bad.
	lexer.BadNumber: tInt, lexer.BadString: tString, lexer.BadQuote: tString,

	// The feed gives the second half of these as a token of its own.
	lexer.ShiftRight: tHalfShift, lexer.GreaterEqual: tHalfGreaterEqual,

	lexer.Name: tName, lexer.Int: tInt, lexer.Float: tFloat, lexer.String: tString, lexer.Atom: tAtom,

	lexer.After: tAfter, lexer.And: tAnd, lexer.As: tAs, lexer.Catch: tCatch,
	lexer.Class: tClass, lexer.Cond: tCond, lexer.Const: tConst, lexer.Do: tDo,
	lexer.Effect: tEffect, lexer.Else: tElse, lexer.Export: tExport, lexer.Extern: tExtern,
	lexer.False: tFalse, lexer.Final: tFinal, lexer.From: tFrom, lexer.Func: tFunc,
	lexer.Import: tImport, lexer.In: tIn, lexer.Intercept: tIntercept, lexer.Is: tIs,
	lexer.Let: tLet, lexer.Match: tMatch, lexer.Module: tModule, lexer.Not: tNot,
	lexer.Or: tOr, lexer.Perform: tPerform, lexer.Pub: tPub, lexer.Receive: tReceive,
	lexer.Recurse: tRecurse, lexer.Spawn: tSpawn, lexer.Tailrec: tTailrec, lexer.Throw: tThrow,
	lexer.True: tTrue, lexer.When: tWhen, lexer.With: tWith,

	lexer.LParen: '(', lexer.RParen: ')', lexer.LBracket: '[', lexer.RBracket: ']',
	lexer.LBrace: '{', lexer.RBrace: '}', lexer.Comma: ',', lexer.Dot: '.',
	lexer.Colon: ':', lexer.Semicolon: ';', lexer.Wildcard: '_', lexer.Plus: '+',
	lexer.Minus: '-', lexer.Star: '*', lexer.Slash: '/', lexer.Percent: '%',
	lexer.Less: '<', lexer.Equal: '=', lexer.Greater: '>', lexer.Bang: '!',
	lexer.Tilde: '~', lexer.Ampersand: '&', lexer.Bar: '|', lexer.Caret: '^',

	lexer.DollarBrace: tDollarBrace, lexer.Ellipsis: tEllipsis, lexer.DoubleColon: tDoubleColon,
	lexer.Arrow: tArrow, lexer.Bind: tBind, lexer.Power: tPower,
	lexer.LessEqual: tLessEqual, lexer.NotEqual: tNotEqual, lexer.ShiftLeft: tShiftLeft,
	lexer.Concat: tConcat, lexer.Append: tAppend, lexer.Pipe: tPipe,

	// Mended tokens have been through the feed once. These kinds let its decisions stand.
	idiom.Compare: '<', idiom.OpenArgs: tOpenArgs, idiom.HalfShift: tHalfShift, idiom.HalfGreaterEqual: tHalfGreaterEqual,
}
