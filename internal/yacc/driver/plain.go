package driver

import "strings"

// plainLoop returns goyacc's Parse method, with the actions, zero values, locations, the
// limit on depth and the replay patched in.
func (w *writer) plainLoop(l loop, parse string) string {
	code, _ := w.cut(parse, "\t// dummy call; replaced with literal code\n")
	before := func(anchor, added string) {
		anchor = w.code(anchor)
		code = w.patch(code, anchor, added+"\n"+anchor)
	}
	before("\t$$rcvr.char, $$token = $$lex1(", w.expand("clear", l.Cleared))
	code += w.code("if $$pt == $$p { // the rule is empty\n$$VAL, $$S[$$p+1] = $_Zero, $_Zero\n}\n")
	if w.MaxDepth > 0 {
		check := w.code("if $$p+1 >= %d {\n%s\n}", w.MaxDepth, w.expand("overflow", l))
		before("\t$$p++\n", check)
		before("\t$$VAL = $$S[$$p+1]\n", check)
	}
	if w.Replay {
		before("\t$$p := -1\n", w.expand("feed", nil))
		before("\t\t\tNerrs++\n", w.code("$$rcvr.$_failed = true"))
		code = w.patch(code, w.code("$$lex1($$lex,"), w.code("$$lex1($_feed,"))
		code = w.patch(code, w.code("$$lex.Error($$ErrorMessage"), w.code("$_feed.Error($$ErrorMessage"))
	}
	after := ""
	if w.grammar.Locations {
		before("\t\t\tErrflag = 3\n", w.code("$$VAL.yyspan = $$rcvr.lval.yyspan"))
		before("\t\t\t\t$$p--\n", w.expand("widen", w.code("$$VAL")))
		code += w.code("$$Span := $_SpanOf($$S[$$p : $$pt+1])\n")
		after = w.code("$$VAL.yyspan = $$Span\n")
	}

	var out strings.Builder
	out.WriteString(code + w.code("switch $$nt {\n"))
	for _, a := range w.actions {
		if a.code != "" {
			out.WriteString(w.code("case %d:\n$$Dollar = $$S[$$pt-%d : $$pt+1]\n%s\n", a.rule.Number, len(a.rule.Values), a.code))
		}
	}
	return out.String() + "}\n" + after + w.code("goto $$stack\n}\n")
}
