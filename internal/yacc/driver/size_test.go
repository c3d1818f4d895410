package driver

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// TestSourceStaysSmall has the shapes of grammar whose tables or cases grow fastest.
func TestSourceStaysSmall(t *testing.T) {
	repeat := func(n int, format string) string {
		var out strings.Builder
		for i := range n {
			out.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(format))
		}
		return out.String()
	}
	for name, text := range map[string]string{
		"tiny":          "%%\ns: 'x'",
		"keywords":      "%token" + repeat(200, " K#") + "\n%%\ns: 'x'" + repeat(200, " | K# name ';'") + "\nname: 'x'" + repeat(200, " | K#"),
		"defaults":      "%token" + repeat(300, " K#") + "\n%%\ns: 'x'" + repeat(300, " | K# {f()} | K# 'x' {g()}"),
		"mid-rule":      "%%\ns: 'x'" + repeat(300, " {} 'x'"),
		"empty rules":   "%%\ns:" + repeat(300, " e#") + repeat(300, "\ne#:"),
		"chain":         "%%\n" + repeat(200, "n#: n^ | n# '+' n^ ';'\n") + "n200: 'x'",
		"pinned values": "%union { n int }\n%%\ns: 'y' { f(&$<n>$) } | 'x'" + repeat(300, " {f()} 'x'"),
	} {
		a := compile(t, "%{\npackage p\n%}\n"+text, "yy")
		code := write(t, a, Options{})
		if ratio := float64(len(code)) / float64(len(byGoyacc(t, a))); ratio > 3 {
			t.Errorf("%s: the file is %.1f times the size of goyacc's", name, ratio)
		}
	}
}

// Letlang's parser is close to the size at which its tables would be packed, and its parse slower.
func TestLetlangHasDenseTables(t *testing.T) {
	code, err := os.ReadFile("../../../gen/parser.go")
	if err != nil || !strings.Contains(string(code), "var __yyMoves__ =") {
		t.Errorf("gen/parser.go has no dense table (%v)", err)
	}
}
