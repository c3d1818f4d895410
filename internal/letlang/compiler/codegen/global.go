package codegen

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// A generator holds what is shared by a whole translation. Asking it for the Go
// name of a package-level thing is what causes that thing to be written.
type generator struct {
	root     *check.Module
	types    *types.Table
	optimize bool
	limits   limits
	tails    *tailGraph
	kills    bool // the program may call std::proc::kill
	polls    bool // calls and loops look whether their process has been killed

	intOnly    map[*check.Symbol]bool // see machine.go
	classDecls map[*types.Class]*check.Symbol

	packages []string // of the runtime, that the program needs
	imports  []string
	names    namer
	globals  map[globalKey]string
	pending  []func()        // each writes something that has been named
	funcs    strings.Builder // function declarations
	vars     []string        // variable declarations
	links    []string        // the statements of init
}

// A globalKey tells package-level things apart.
type globalKey struct {
	role   string // the end of the Go name
	symbol *check.Symbol
	class  *types.Type
	text   string
}

func newGenerator(program *check.Program, options Options) *generator {
	g := &generator{
		root:       program.Roots[0],
		types:      program.Types,
		optimize:   !options.NoOptimize,
		limits:     cmp.Or(options.limits, usualLimits),
		tails:      newTailGraph(program),
		intOnly:    map[*check.Symbol]bool{},
		classDecls: map[*types.Class]*check.Symbol{},
		packages:   []string{"host", "rt"},
		globals:    map[globalKey]string{},
	}
	for _, m := range program.Modules {
		for _, sym := range m.Globals {
			if sym.Kind == check.Class {
				g.classDecls[sym.Type.Class()] = sym
			}
		}
	}
	return g
}

// global returns the Go name for key. The first time, it queues write, which is to declare that name.
func (g *generator) global(key globalKey, write func(name string)) string {
	if name, ok := g.globals[key]; ok {
		return name
	}
	hint := key.role
	if sym := key.symbol; sym != nil {
		hint = moduleName(sym.Module) + "_" + sym.Name() + key.role
	}
	name := g.names.global(hint)
	g.globals[key] = name
	g.pending = append(g.pending, func() { write(name) })
	return name
}

// runtimePackage returns the Go name of the package that holds a primitive.
func (g *generator) runtimePackage(folder, primitive string) string {
	if folder == "rt" {
		return folder
	}
	return g.global(globalKey{role: folder}, func(name string) {
		g.packages, g.imports = append(g.packages, folder), append(g.imports, fmt.Sprintf("import %s %q\n", name, goModule+"/"+folder))
		g.addVar("_", "%s.%s", name, primitive) // The call may be in code that is dropped.
	})
}

func (g *generator) addFunc(header string, lines ...string) {
	g.funcs.WriteString("\n" + header + "\n" + strings.Join(lines, "\n") + "\n}\n")
}

func (g *generator) addVar(name, format string, args ...any) {
	g.vars = append(g.vars, "var "+name+" = "+fmt.Sprintf(format, args...))
}

func (g *generator) link(format string, args ...any) {
	g.links = append(g.links, fmt.Sprintf(format, args...))
}

// funcValue returns the Go for a function as a value.
func (g *generator) funcValue(sym *check.Symbol) string {
	return g.global(globalKey{role: "_value", symbol: sym}, func(name string) {
		signature := g.types.Substitute(sym.Type, sym.Module.TypeArgs(sym, nil))
		fields := "Name: " + strconv.Quote(g.displayName(sym))
		if params := signature.Params(); len(params) > 0 {
			fields += ", Params: []*rt.Class{" + g.classList(params) + "}"
		}
		if n := len(sym.TypeParams()); n > 0 {
			fields += ", TypeParams: " + strconv.Itoa(n)
		}
		g.addVar(name, "&rt.Func{%s}", fields)
		g.link("%s.Entry = %s", name, g.entry(sym))
	}) + ".Value()"
}

// effect returns the Go for an effect.
func (g *generator) effect(sym *check.Symbol) string {
	return g.global(globalKey{role: "_effect", symbol: sym}, func(name string) {
		fields := "Name: " + strconv.Quote(g.displayName(sym))
		if primitive(sym) != "" {
			fields += ", Outermost: " + g.entry(sym)
		}
		g.addVar(name, "&rt.Effect{%s}", fields)
	})
}

// constant returns a `const`. Unless it is small, the program computes it again
// when it starts, since its value may be vastly larger than its source.
func (g *generator) constant(sym *check.Symbol) operand {
	if v, ok := sym.Value(); ok && g.optimize && v.Kind() <= rt.AtomKind && v.BigSize() == 0 {
		if _, small := rt.Source(v, maxInline); small {
			return known(v)
		}
	}
	return variable(plain(g.global(globalKey{symbol: sym}, func(name string) {
		b := g.newBody(sym)
		b.into(sym.Decl.(*ast.ConstDecl).Value, nil)
		lines, _ := b.live()
		g.addVar(name, "rt.Const(func(c rt.Context) (rt.Value, *rt.Exception) {\n%s\n})", strings.Join(lines, "\n"))
	})), boxed)
}

// literal returns the Go for a container, a long string or a wide number whose value is known.
func (g *generator) literal(v rt.Value) string {
	if v.IsEmpty() {
		return "rt.Empty()"
	}
	text := v.String()
	return g.global(globalKey{role: "Literal", text: text}, func(name string) {
		g.addVar(name, "rt.Literal(%q)", text)
	})
}

func moduleName(m *check.Module) string {
	return strings.TrimSuffix(path.Base(filepath.ToSlash(m.Unit.File.Name())), ".let")
}

// displayName returns what messages and traces call a global.
func (g *generator) displayName(sym *check.Symbol) string {
	switch m := sym.Module; {
	case m == g.root:
		return sym.Name()
	case m.Std != "":
		return m.Std + "::" + sym.Name()
	default:
		return diag.Escape(moduleName(m)) + "::" + sym.Name()
	}
}

// site returns a position in the declaration of sym, as a trace shows it. A file
// that was named by an absolute path is named from the root's folder, so that a
// binary holds no path of the machine that built it.
func (g *generator) site(sym *check.Symbol, offset int32) string {
	at := sym.Module.Unit.File.Position(offset)
	if filepath.IsAbs(at.Filename) {
		relative, err := filepath.Rel(filepath.Dir(g.root.Path), at.Filename)
		if err != nil || !filepath.IsLocal(relative) {
			relative = filepath.Base(at.Filename)
		}
		at.Filename = relative
	}
	return g.displayName(sym) + " (" + diag.Escape(filepath.ToSlash(at.String())) + ")"
}
