package scan

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	plexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/letlang-go/letc/internal/lex/dfa"
)

// rootState is participle's name for the state in which scanning starts.
const rootState = "Root"

// compile converts participle's rules, and compiles them.
func compile(rules plexer.Rules) (*dfa.Machine, error) {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(rules)), func(name string) bool { return name == rootState })
	states := append([]string{rootState}, others...)
	kinds := map[string]Kind{"EOF": EOF, "Invalid": Invalid}
	var decls []dfa.Decl
	for _, state := range states {
		for _, rule := range rules[state] {
			d := dfa.Decl{Mode: state, Name: rule.Name, Pattern: rule.Pattern}
			if err := convert(&d, rule, kinds); err != nil {
				return nil, ruleError(d, err.Error())
			}
			decls = append(decls, d)
		}
	}
	m, faults := dfa.Compile(decls, dfa.Options{Modes: states})
	switch {
	case faults == nil:
		return m, nil
	case faults[0].Rule == nil:
		return nil, errors.New("scan: " + faults[0].Problem)
	}
	return nil, ruleError(decls[faults[0].Index], faults[0].Problem)
}

// convert gives a declaration its action and its kind, which is new if its name is.
func convert(d *dfa.Decl, rule plexer.Rule, kinds map[string]Kind) error {
	if rule == plexer.ReturnRule {
		d.Return = true
		return nil
	}
	switch action := rule.Action.(type) {
	case nil:
	case plexer.RulesAction: // an Include, of which participle exports the field but not the type
		d.Include = reflect.Indirect(reflect.ValueOf(action)).FieldByName("State").String()
		return nil
	case plexer.ActionPop:
		d.Pop = true
	case plexer.ActionPush:
		if action.State == "" {
			return errors.New("pushes a state with no name")
		}
		d.Push = action.State
	default:
		return fmt.Errorf("has an action of the unknown type %T", action)
	}
	kind, known := kinds[d.Name]
	switch {
	case d.Name == "":
		return fmt.Errorf("needs a name (its pattern is %#q)", d.Pattern)
	case known && kind < FirstRule:
		return errors.New("has a name that is reserved")
	case !known && len(kinds) > math.MaxUint16:
		return fmt.Errorf("is one too many: there can be %d kinds", len(kinds))
	case !known:
		kind = Kind(len(kinds))
		kinds[d.Name] = kind
	}
	first, _ := utf8.DecodeRuneInString(d.Name)
	d.Kind, d.Skip = uint16(kind), unicode.IsLower(first)
	return nil
}

func ruleError(d dfa.Decl, problem string) error {
	if d.Mode == rootState {
		return fmt.Errorf("scan: rule %q %s", d.Name, problem)
	}
	return fmt.Errorf("scan: rule %q of state %q %s", d.Name, d.Mode, problem)
}
