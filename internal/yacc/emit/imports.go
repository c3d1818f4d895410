package emit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// Generated code calls each package by a name with the prefix, which clashes with
// nothing. Only the declarations that go doc shows use plain names, such as tree.Node,
// and only if the author's Go code leaves those free.

// A goPackage is what the author's Go code declares: that in the grammar, and the other files beside the output.
type goPackage struct {
	taken    map[string]bool
	imported map[string]string // by path: the names of the grammar's imports
}

// readPackage passes over what it cannot read. The compiler will report that.
func readPackage(grammarCode *ast.File, g *grammar.Grammar, opts Options) goPackage {
	p := goPackage{map[string]bool{}, map[string]string{}}
	for _, spec := range grammarCode.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if name != "_" && name != "." {
			p.taken[name], p.imported[importPath] = true, name
		}
	}
	for _, param := range g.Params {
		p.taken[param.Name] = true
	}
	maps.Copy(p.taken, gofile.Declared(grammarCode))
	entries, _ := os.ReadDir(opts.Folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && name != opts.Output {
			file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(opts.Folder, name), nil, parser.SkipObjectResolution)
			if file != nil && file.Name.Name == g.Package {
				maps.Copy(p.taken, gofile.Declared(file))
			}
		}
	}
	return p
}

// importsOf returns the lines of the import declaration for some generated code, and
// that code with plain names in its public part.
func importsOf(public, private string, g *grammar.Grammar, declared *scope) (lines []string, code string) {
	for _, importPath := range []string{"fmt", "iter", "/diag", "/lalr", "/parse", "/source", "/tree", "/yyrt"} {
		plain := path.Base(importPath)
		prefixed := g.Prefix + strings.TrimPrefix(plain, "yy")
		if importPath[0] == '/' {
			importPath = module + importPath
		}
		if plain == "fmt" || plain == "source" && !g.IsTree { // as in goyacc's actions
			prefixed = "__yy" + plain + "__"
		}
		use := regexp.MustCompile(regexp.QuoteMeta(prefixed) + `\.([A-Z])`)
		name := declared.author.imported[importPath]
		if name == "" && use.MatchString(public) && declared.offer(plain) {
			name, lines = plain, append(lines, strconv.Quote(importPath))
		}
		if name != "" {
			public = use.ReplaceAllString(public, name+".$1")
		}
		if use.MatchString(public) || use.MatchString(private) {
			lines = append(lines, prefixed+" "+strconv.Quote(importPath))
		}
	}
	return lines, public + private
}
